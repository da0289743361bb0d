import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.util.*;
import java.util.concurrent.Future;
import org.apache.kafka.clients.producer.*;
import org.apache.kafka.common.serialization.ByteArraySerializer;

/** Runs Kafka's own producers by a script on standard input, which java-producer.ts writes. */
class ScriptedProducers {
  final Map<String, Producer<byte[], byte[]>> producers = new HashMap<>();
  final Set<String> betweenTransactions = new HashSet<>();
  final List<Future<RecordMetadata>> sends = new ArrayList<>();
  Producer<byte[], byte[]> current;

  public static void main(String[] arguments) throws Exception {
    var script = new ScriptedProducers();
    var input = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
    for (String line; (line = input.readLine()) != null; ) script.run(line.split("\t", -1));
    for (var producer : script.producers.values()) producer.close();
    for (var send : script.sends) send.get();
  }

  void run(String[] fields) {
    if (fields[0].equals("open")) {
      open(fields[1], Arrays.copyOfRange(fields, 2, fields.length));
      return;
    }
    var producer = producers.get(fields[1]);
    // The log then holds the records in the script's order. An abort would drop those not yet sent.
    if (current != null && (current != producer || !fields[0].equals("send"))) current.flush();
    current = producer;
    if (betweenTransactions.remove(fields[1])) producer.beginTransaction();
    switch (fields[0]) {
      case "send" -> sends.add(producer.send(recordOf(fields)));
      case "commit" -> producer.commitTransaction();
      case "abort" -> producer.abortTransaction();
      default -> throw new IllegalArgumentException(fields[0]);
    }
    if (!fields[0].equals("send")) betweenTransactions.add(fields[1]);
  }

  void open(String name, String[] settings) {
    var properties = new Properties();
    for (var setting : settings) {
      var pair = setting.split("=", 2);
      properties.put(pair[0], pair[1]);
    }
    var producer = new KafkaProducer<>(properties, new ByteArraySerializer(), new ByteArraySerializer());
    producers.put(name, producer);
    if (properties.containsKey("transactional.id")) {
      producer.initTransactions();
      betweenTransactions.add(name);
    }
  }

  static ProducerRecord<byte[], byte[]> recordOf(String[] fields) {
    return new ProducerRecord<>(
        fields[2],
        fields[3].equals("-") ? null : Integer.valueOf(fields[3]),
        fields[4].equals("-") ? null : Long.valueOf(fields[4]),
        bytesOf(fields[5]),
        bytesOf(fields[6]));
  }

  static byte[] bytesOf(String field) {
    return field.equals("-") ? null : Base64.getDecoder().decode(field);
  }
}
