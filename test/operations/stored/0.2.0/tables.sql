SELECT pg_catalog.set_config('search_path', '', false);
CREATE SCHEMA mlnd;
CREATE TABLE mlnd.attempt_tallies (
    minute bigint NOT NULL,
    checksum bigint NOT NULL,
    last_success_at bigint,
    delivered integer NOT NULL,
    retrying integer NOT NULL,
    failed integer NOT NULL,
    not_sent integer NOT NULL,
    webhook_id text NOT NULL COLLATE pg_catalog."C",
    unusual_successes integer DEFAULT 0 NOT NULL
)
WITH (fillfactor='45');
CREATE TABLE mlnd.attempts (
    event_key uuid NOT NULL,
    event_at bigint,
    next_attempt_at bigint,
    attempt_number integer NOT NULL,
    response_time_ms integer NOT NULL,
    status_code integer,
    webhook_id text NOT NULL COLLATE pg_catalog."C",
    public_id text NOT NULL COLLATE pg_catalog."C",
    event_id text NOT NULL COLLATE pg_catalog."C",
    event_type text NOT NULL COLLATE pg_catalog."C",
    message_id text COLLATE pg_catalog."C",
    trigger text NOT NULL,
    ladder text NOT NULL COLLATE pg_catalog."C",
    outcome text NOT NULL COLLATE pg_catalog."C",
    error_message text,
    hops jsonb,
    test_body text,
    excerpt bytea NOT NULL
)
WITH (autovacuum_vacuum_scale_factor='0.02');
ALTER TABLE ONLY mlnd.attempts ALTER COLUMN excerpt SET COMPRESSION lz4;
CREATE TABLE mlnd.checkpoints (
    topic text NOT NULL COLLATE pg_catalog."C",
    log_partition integer NOT NULL,
    log_offset bigint NOT NULL
);
CREATE TABLE mlnd.commands (
    id text NOT NULL COLLATE pg_catalog."C",
    tenant_id text NOT NULL COLLATE pg_catalog."C",
    webhook_id text NOT NULL COLLATE pg_catalog."C",
    at bigint NOT NULL,
    changed boolean NOT NULL,
    rejection jsonb,
    test jsonb
);
CREATE TABLE mlnd.event_tallies (
    minute bigint NOT NULL,
    checksum bigint NOT NULL,
    tenant_id text NOT NULL COLLATE pg_catalog."C",
    kind text NOT NULL COLLATE pg_catalog."C",
    type text NOT NULL COLLATE pg_catalog."C",
    product text,
    domain_key text COLLATE pg_catalog."C",
    recipient_keys jsonb
)
WITH (fillfactor='45');
CREATE TABLE mlnd.events (
    key uuid NOT NULL,
    at bigint NOT NULL,
    log_offset bigint NOT NULL,
    state_version bigint,
    log_partition integer NOT NULL,
    tenant_id text NOT NULL COLLATE pg_catalog."C",
    source_id text NOT NULL COLLATE pg_catalog."C",
    type text NOT NULL COLLATE pg_catalog."C",
    product text,
    domain text,
    domain_key text COLLATE pg_catalog."C",
    recipient_keys jsonb,
    message_id text COLLATE pg_catalog."C",
    recipients jsonb,
    mail jsonb,
    mail_domain text COLLATE pg_catalog."C",
    payload bytea NOT NULL
)
WITH (autovacuum_vacuum_scale_factor='0.02');
ALTER TABLE ONLY mlnd.events ALTER COLUMN payload SET COMPRESSION lz4;
CREATE TABLE mlnd.migrations (
    id integer NOT NULL,
    "timestamp" bigint NOT NULL,
    name character varying NOT NULL
);
CREATE SEQUENCE mlnd.migrations_id_seq
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE mlnd.migrations_id_seq OWNED BY mlnd.migrations.id;
CREATE TABLE mlnd.notifications (
    id text NOT NULL COLLATE pg_catalog."C",
    tenant_id text NOT NULL COLLATE pg_catalog."C",
    webhook_id text NOT NULL COLLATE pg_catalog."C",
    activation integer NOT NULL,
    url text NOT NULL,
    reason text NOT NULL,
    created_at bigint NOT NULL,
    read_at bigint
);
CREATE TABLE mlnd.recoveries (
    id text NOT NULL COLLATE pg_catalog."C",
    webhook_id text NOT NULL COLLATE pg_catalog."C",
    ended_at bigint NOT NULL,
    state jsonb NOT NULL
);
CREATE TABLE mlnd.webhooks (
    id text NOT NULL COLLATE pg_catalog."C",
    tenant_id text NOT NULL COLLATE pg_catalog."C",
    created_at bigint NOT NULL,
    deleted boolean NOT NULL,
    recovering boolean NOT NULL,
    state jsonb NOT NULL
)
WITH (fillfactor='70');
ALTER TABLE ONLY mlnd.migrations ALTER COLUMN id SET DEFAULT nextval('mlnd.migrations_id_seq'::regclass);
INSERT INTO mlnd.attempt_tallies VALUES
	(1799062260000, 4776212816, 1799062317812, 4, 0, 0, 0, 'wh_4c6396ade829509a622bc92f', 2),
	(1799062320000, 0, NULL, 0, 0, 0, 1, 'wh_63cf9c851d1acc0e897fc33f', 0),
	(1799062260000, 2006300470, NULL, 0, 2, 0, 0, 'wh_63cf9c851d1acc0e897fc33f', 0),
	(1799062320000, 1847788007, 1799062324100, 2, 0, 2, 0, 'wh_b2c0feb779c3b06919a38755', 2),
	(1799062320000, 0, NULL, 0, 1, 0, 0, 'wh_4c6396ade829509a622bc92f', 0);
INSERT INTO mlnd.attempts VALUES
	('dd2e4842-4aa6-3fed-b93d-eb0d13acf9d9', 1799062317174, NULL, 1, 90, 200, 'wh_4c6396ade829509a622bc92f', '0myh794ccfm5iuz', 'evt_dd2e48424aa63fedb93deb0d13acf9d9509a622bc92f', 'inbound.received', 'i_1', 'event', '0.1', 'delivered', NULL, NULL, NULL, '\x'),
	('3f7f3260-97d6-7280-cc37-4dd42d6fe10c', 1799062317174, NULL, 1, 117, 200, 'wh_4c6396ade829509a622bc92f', '0myh794clfm5iv0', 'evt_3f7f326097d67280cc374dd42d6fe10c509a622bc92f', 'message.delivered', 't_1', 'event', '0.0', 'delivered', NULL, NULL, NULL, '\x'),
	('ef07ac86-e92e-4bf7-dcd4-5ab3b5e4a7c2', NULL, NULL, 1, 6, 200, 'wh_4c6396ade829509a622bc92f', '0myh794k7fm5iv1', 'evt_ef07ac86e92e4bf7dcd45ab3b5e4a7c2509a622bc92f', 'message.delivered', NULL, 'test', 'cmd_bf2f89d3e317628702a3a54c', 'delivered', NULL, NULL, '{"event_id":"evt_ef07ac86e92e4bf7dcd45ab3b5e4a7c2509a622bc92f","event_type":"message.delivered","schema_version":1,"occurred_at":"2027-01-04T11:31:57.630Z","product":"transactional","domain":"mail.acme.example","test":true,"data":{"message_id":"t_a1b2c3d4e5f6","state_version":2,"recipient":"kim@example.org"}}', '\x'),
	('dd2e4842-4aa6-3fed-b93d-eb0d13acf9d9', NULL, NULL, 1, 18, 200, 'wh_4c6396ade829509a622bc92f', '0myh794okfm5iv2', 'evt_dd2e48424aa63fedb93deb0d13acf9d9d223346cdedf', 'inbound.received', 'i_1', 'replay', 'cmd_0d39d1771077d223346cdedf', 'delivered', NULL, NULL, NULL, '\x'),
	('7794d4a7-8354-23ba-d822-ec7153d0362b', 1799062317998, 1799062318027, 1, 11, 503, 'wh_63cf9c851d1acc0e897fc33f', '0myh794ujfm5iv3', 'evt_7794d4a7835423bad822ec7153d0362bcc0e897fc33f', 'message.failed', 't_2', 'event', '0.3', 'retrying', 'Service Unavailable', NULL, NULL, '\x'),
	('7794d4a7-8354-23ba-d822-ec7153d0362b', 1799062317998, 1799062321031, 2, 4, 503, 'wh_63cf9c851d1acc0e897fc33f', '0myh794unfm5iv4', 'evt_7794d4a7835423bad822ec7153d0362bcc0e897fc33f', 'message.failed', 't_2', 'event', '0.3', 'retrying', 'Service Unavailable', NULL, NULL, '\x'),
	('7794d4a7-8354-23ba-d822-ec7153d0362b', 1799062317998, NULL, 3, 0, NULL, 'wh_63cf9c851d1acc0e897fc33f', '0myh79762fm5iv5', 'evt_7794d4a7835423bad822ec7153d0362bcc0e897fc33f', 'message.failed', 't_2', 'event', '0.3', 'not_sent', 'Not sent: the webhook was paused', NULL, NULL, '\x'),
	('6e22fd1f-c10c-fd18-428d-1f117ea70fe3', 1799062321223, NULL, 1, 8, 404, 'wh_b2c0feb779c3b06919a38755', '0myh797bsfm5iv6', 'evt_6e22fd1fc10cfd18428d1f117ea70fe3b06919a38755', 'message.complained', 't_3', 'event', '0.4', 'failed', 'Not Found', NULL, NULL, '\x'),
	('6e22fd1f-c10c-fd18-428d-1f117ea70fe3', NULL, NULL, 2, 14, 404, 'wh_b2c0feb779c3b06919a38755', '0myh797fhfm5iv7', 'evt_6e22fd1fc10cfd18428d1f117ea70fe3b06919a38755', 'message.complained', 't_3', 'manual', 'cmd_a428cb07fc66d9a8c5802729', 'failed', 'Not Found', NULL, NULL, '\x'),
	('6e22fd1f-c10c-fd18-428d-1f117ea70fe3', NULL, NULL, 1, 11, 200, 'wh_b2c0feb779c3b06919a38755', '0myh798vlfm5iv8', 'evt_6e22fd1fc10cfd18428d1f117ea70fe3b06919a38755', 'message.complained', 't_3', 'recovery', 'rec_3fb9f69058b3cb84c6d26e55', 'delivered', NULL, NULL, NULL, '\x'),
	('6e22fd1f-c10c-fd18-428d-1f117ea70fe3', NULL, NULL, 1, 125, 200, 'wh_b2c0feb779c3b06919a38755', '0myh799j8fm5iv9', 'evt_6e22fd1fc10cfd18428d1f117ea70fe3b06919a38755', 'message.complained', 't_3', 'recovery', 'rec_6700184dc33f17c8a825f00d', 'delivered', NULL, NULL, NULL, '\x'),
	('105181f1-3324-0982-6399-3bb26908a301', 1799062335122, 1799062350235, 1, 63, 503, 'wh_4c6396ade829509a622bc92f', '0myh79i4jdxvaxy', 'evt_105181f13324098263993bb26908a301509a622bc92f', 'message.deferred', 'a retry that waited', 'event', '0.5', 'retrying', 'Service Unavailable', NULL, NULL, '\x');
INSERT INTO mlnd.checkpoints VALUES
	('webhooks', 0, 22),
	('attempts', 0, 15),
	('events', 0, 7);
INSERT INTO mlnd.commands VALUES
	('cmd_38f42a68617220cf98bb275f', 'acme', 'wh_4c6396ade829509a622bc92f', 1799062316893, true, NULL, NULL),
	('cmd_013284419d92be40230320f8', 'acme', 'wh_4c6396ade829509a622bc92f', 1799062317020, true, NULL, NULL),
	('cmd_bf2f89d3e317628702a3a54c', 'acme', 'wh_4c6396ade829509a622bc92f', 1799062317656, false, NULL, '{"success": true, "statusCode": 200, "errorMessage": null, "responseTimeMs": 6}'),
	('cmd_0d39d1771077d223346cdedf', 'acme', 'wh_4c6396ade829509a622bc92f', 1799062317794, false, NULL, NULL),
	('cmd_2f8ed85a95b1d6ba0c3fe74a', 'acme', 'wh_63cf9c851d1acc0e897fc33f', 1799062317969, true, NULL, NULL),
	('cmd_99c054135b2eb03e8b65daa8', 'acme', 'wh_63cf9c851d1acc0e897fc33f', 1799062321151, true, NULL, NULL),
	('cmd_3d806c9545d4bae128266222', 'acme', 'wh_b2c0feb779c3b06919a38755', 1799062321202, true, NULL, NULL),
	('cmd_a428cb07fc66d9a8c5802729', 'acme', 'wh_b2c0feb779c3b06919a38755', 1799062321359, false, NULL, NULL),
	('cmd_7fa04b4efe36a8aa8ea0c356', 'acme', 'wh_b2c0feb779c3b06919a38755', 1799062321548, true, NULL, NULL),
	('cmd_852620781c7e227ec8fc0bd0', 'acme', 'wh_b2c0feb779c3b06919a38755', 1799062321636, true, NULL, NULL),
	('cmd_79cd6bfaf882b2eb7d661ede', 'acme', 'wh_b2c0feb779c3b06919a38755', 1799062323436, true, NULL, NULL),
	('cmd_606f7998bddd2f8eae02ef50', 'acme', 'wh_b2c0feb779c3b06919a38755', 1799062324076, true, NULL, NULL),
	('cmd_b8a50f6c3db040bdd11268d5', 'acme', 'wh_7ba4efd59b449666abfa663f', 1799062324343, true, NULL, NULL),
	('cmd_355878eb6364c29b38d8e433', 'acme', 'wh_7ba4efd59b449666abfa663f', 1799062324391, true, NULL, NULL),
	('cmd_f957cbcf4ee9e774b23e193c', 'acme', 'wh_4c6396ade829509a622bc92f', 1799062334246, true, NULL, NULL),
	('cmd_640f1010e8d103dff3d01b3a', 'acme', 'wh_63cf9c851d1acc0e897fc33f', 1799062334251, true, NULL, NULL),
	('cmd_4de22f20d0758eeb598b0617', 'acme', 'wh_b2c0feb779c3b06919a38755', 1799062334251, true, NULL, NULL);
INSERT INTO mlnd.event_tallies VALUES
	(1799062260000, 1065357751, 'acme', 'message.delivered transactional mail.acme.example null', 'message.delivered', 'transactional', 'mail.acme.example', NULL),
	(1799062260000, 3710855065, 'acme', 'inbound.received inbound mail.acme.example c68786a402814b877faec6c8372b3c16', 'inbound.received', 'inbound', 'mail.acme.example', '["zoë@mail.acme.example"]'),
	(1799062260000, 2006300470, 'acme', 'message.failed transactional mail.acme.example null', 'message.failed', 'transactional', 'mail.acme.example', NULL),
	(1799062320000, 1847788007, 'acme', 'message.complained transactional mail.acme.example null', 'message.complained', 'transactional', 'mail.acme.example', NULL),
	(1799062320000, 273792260, 'acme', 'message.deferred transactional mail.acme.example null', 'message.deferred', 'transactional', 'mail.acme.example', NULL),
	(1799062320000, 3803956824, 'acme', 'message.delivered transactional mail.acme.example null', 'message.delivered', 'transactional', 'mail.acme.example', NULL);
INSERT INTO mlnd.events VALUES
	('3f7f3260-97d6-7280-cc37-4dd42d6fe10c', 1799062317174, 0, 1, 0, 'acme', '98c2fe86-0bbc-42e2-949d-669b6c4dd0f8', 'message.delivered', 'transactional', 'mail.acme.example', 'mail.acme.example', NULL, 't_1', NULL, NULL, NULL, '\x7b226576656e745f74797065223a226d6573736167652e64656c697665726564222c22736368656d615f76657273696f6e223a312c226f636375727265645f6174223a22323032372d30312d30325431303a30303a30302e3030305a222c2270726f64756374223a227472616e73616374696f6e616c222c22646f6d61696e223a226d61696c2e61636d652e6578616d706c65222c2264617461223a7b226d6573736167655f6964223a22745f31222c2273746174655f76657273696f6e223a317d7d'),
	('dd2e4842-4aa6-3fed-b93d-eb0d13acf9d9', 1799062317174, 1, NULL, 0, 'acme', '1e8ef646-5821-47aa-9ad8-248ce8c95984', 'inbound.received', 'inbound', 'mail.acme.example', 'mail.acme.example', '["zoë@mail.acme.example"]', 'i_1', '["zoë@mail.acme.example"]', '{"from": null, "subject": null, "attachmentCount": 0}', 'mail.acme.example', '\x7b226576656e745f74797065223a22696e626f756e642e7265636569766564222c22736368656d615f76657273696f6e223a312c226f636375727265645f6174223a22323032372d30312d30325431303a30303a30302e3030305a222c2270726f64756374223a22696e626f756e64222c22646f6d61696e223a226d61696c2e61636d652e6578616d706c65222c2264617461223a7b226d6573736167655f6964223a22695f31222c22746f223a5b227a6fc3ab406d61696c2e61636d652e6578616d706c65225d2c226964656d706f74656e63795f6b6579223a22695f31227d7d'),
	('7794d4a7-8354-23ba-d822-ec7153d0362b', 1799062317998, 3, 1, 0, 'acme', '6e697077-a32f-43ff-bacd-603f403c1e86', 'message.failed', 'transactional', 'mail.acme.example', 'mail.acme.example', NULL, 't_2', NULL, NULL, NULL, '\x7b226576656e745f74797065223a226d6573736167652e6661696c6564222c22736368656d615f76657273696f6e223a312c226f636375727265645f6174223a22323032372d30312d30325431303a30303a30302e3030305a222c2270726f64756374223a227472616e73616374696f6e616c222c22646f6d61696e223a226d61696c2e61636d652e6578616d706c65222c2264617461223a7b226d6573736167655f6964223a22745f32222c2273746174655f76657273696f6e223a317d7d'),
	('6e22fd1f-c10c-fd18-428d-1f117ea70fe3', 1799062321223, 4, 1, 0, 'acme', '57cd3740-e04c-499b-8f53-368900889cf2', 'message.complained', 'transactional', 'mail.acme.example', 'mail.acme.example', NULL, 't_3', NULL, NULL, NULL, '\x7b226576656e745f74797065223a226d6573736167652e636f6d706c61696e6564222c22736368656d615f76657273696f6e223a312c226f636375727265645f6174223a22323032372d30312d30325431303a30303a30302e3030305a222c2270726f64756374223a227472616e73616374696f6e616c222c22646f6d61696e223a226d61696c2e61636d652e6578616d706c65222c2264617461223a7b226d6573736167655f6964223a22745f33222c2273746174655f76657273696f6e223a317d7d'),
	('105181f1-3324-0982-6399-3bb26908a301', 1799062335122, 5, 1, 0, 'acme', 'c8343544-5d17-4a72-904d-46a8a8ea5538', 'message.deferred', 'transactional', 'mail.acme.example', 'mail.acme.example', NULL, 'a retry that waited', NULL, NULL, NULL, '\x7b226576656e745f74797065223a226d6573736167652e6465666572726564222c22736368656d615f76657273696f6e223a312c226f636375727265645f6174223a22323032372d30312d30325431303a30303a30302e3030305a222c2270726f64756374223a227472616e73616374696f6e616c222c22646f6d61696e223a226d61696c2e61636d652e6578616d706c65222c2264617461223a7b226d6573736167655f6964223a2261207265747279207468617420776169746564222c2273746174655f76657273696f6e223a317d7d'),
	('e2bb895b-00e1-9f51-5294-385a2e426bbc', 1799062335612, 6, 1, 0, 'acme', '39885a67-133c-4d2e-b070-aaa25c6d7f87', 'message.delivered', 'transactional', 'mail.acme.example', 'mail.acme.example', NULL, 'an event that waited', NULL, NULL, NULL, '\x7b226576656e745f74797065223a226d6573736167652e64656c697665726564222c22736368656d615f76657273696f6e223a312c226f636375727265645f6174223a22323032372d30312d30325431303a30303a30302e3030305a222c2270726f64756374223a227472616e73616374696f6e616c222c22646f6d61696e223a226d61696c2e61636d652e6578616d706c65222c2264617461223a7b226d6573736167655f6964223a22616e206576656e74207468617420776169746564222c2273746174655f76657273696f6e223a317d7d');
INSERT INTO mlnd.migrations VALUES
	(1, 1798848000000, 'CreateTables1798848000000'),
	(2, 1798891200000, 'IndexKinds1798891200000');
INSERT INTO mlnd.notifications VALUES
	('ntf_63cf9c851d1acc0e897fc33f_1', 'acme', 'wh_63cf9c851d1acc0e897fc33f', 1, 'https://receiver.example/paused', '2 attempts failed in a row; the last: 503 Service Unavailable', 1799062318032, 1799062321151);
INSERT INTO mlnd.recoveries VALUES
	('rec_3fb9f69058b3cb84c6d26e55', 'wh_b2c0feb779c3b06919a38755', 1799062323364, '{"id": "rec_3fb9f69058b3cb84c6d26e55", "since": 1799062321202, "until": 1799062322636, "queued": 1, "status": "completed", "endedAt": 1799062323364, "reached": {"at": 1799062321223, "key": "6e22fd1fc10cfd18428d1f117ea70fe3"}, "confirmed": null, "startedAt": 1799062321636, "stoppedReason": null, "includeDelivered": false}'),
	('rec_6700184dc33f17c8a825f00d', 'wh_b2c0feb779c3b06919a38755', 1799062324076, '{"id": "rec_6700184dc33f17c8a825f00d", "since": 1799062321202, "until": 1799062323436, "queued": 1, "status": "stopped", "endedAt": 1799062324076, "reached": {"at": 1799062321223, "key": "6e22fd1fc10cfd18428d1f117ea70fe3"}, "confirmed": null, "startedAt": 1799062323436, "stoppedReason": "It was cancelled", "includeDelivered": true}');
INSERT INTO mlnd.webhooks VALUES
	('wh_4c6396ade829509a622bc92f', 'acme', 1799062316893, false, false, '{"id": "wh_4c6396ade829509a622bc92f", "secret": "", "status": {"kind": "active"}, "settings": {"url": "https://receiver.example/live", "domains": [], "headers": [{"name": "X-Team", "value": ""}], "products": ["transactional", "marketing", "inbound"], "rateLimit": null, "autoResume": false, "eventTypes": ["message.delivered", "message.deferred", "inbound.received"], "description": "", "domainScope": "all", "inboundRoutes": ["*"], "maxConcurrency": 64, "pauseThreshold": 10}, "tenantId": "acme", "createdAt": 1799062316893, "liveSince": 1799062316922, "updatedAt": 1799062317020, "activation": 1, "fingerprint": "98a3ded9cc5fd6bdb0645635b85929fb", "countRevision": 1, "lastCommandAt": 1799062334232, "recentCommandIds": ["cmd_38f42a68617220cf98bb275f", "cmd_013284419d92be40230320f8", "cmd_f957cbcf4ee9e774b23e193c"], "lastCommandOffset": 14, "consecutiveFailures": 1}'),
	('wh_7ba4efd59b449666abfa663f', 'acme', 1799062324343, true, false, '{"id": "wh_7ba4efd59b449666abfa663f", "secret": "", "status": {"at": 1799062324391, "kind": "deleted"}, "settings": {"url": "https://receiver.example", "domains": [], "headers": [], "products": ["transactional", "marketing", "inbound"], "rateLimit": null, "autoResume": false, "eventTypes": ["*"], "description": "", "domainScope": "all", "inboundRoutes": ["*"], "maxConcurrency": 64, "pauseThreshold": 10}, "tenantId": "acme", "createdAt": 1799062324343, "liveSince": 1799062324344, "updatedAt": 1799062324391, "activation": 1, "fingerprint": "96d6e1c18179e7ce9073d5dd4efa1b13", "countRevision": 0, "lastCommandAt": 1799062324386, "recentCommandIds": ["cmd_b8a50f6c3db040bdd11268d5", "cmd_355878eb6364c29b38d8e433"], "lastCommandOffset": 13, "consecutiveFailures": 0}'),
	('wh_63cf9c851d1acc0e897fc33f', 'acme', 1799062317969, false, false, '{"id": "wh_63cf9c851d1acc0e897fc33f", "secret": "", "status": {"at": 1799062318032, "kind": "paused", "reason": "2 attempts failed in a row; the last: 503 Service Unavailable"}, "settings": {"url": "https://receiver.example/paused", "domains": [], "headers": [], "products": ["transactional", "marketing", "inbound"], "rateLimit": null, "autoResume": false, "eventTypes": ["message.failed"], "description": "", "domainScope": "all", "inboundRoutes": ["*"], "maxConcurrency": 64, "pauseThreshold": 2}, "tenantId": "acme", "createdAt": 1799062317969, "liveSince": 1799062317971, "updatedAt": 1799062318032, "activation": 1, "fingerprint": "359801c3d610844bdaee261f45baf792", "countRevision": 1, "lastCommandAt": 1799062334232, "recentCommandIds": ["cmd_2f8ed85a95b1d6ba0c3fe74a", "cmd_99c054135b2eb03e8b65daa8", "cmd_640f1010e8d103dff3d01b3a"], "lastCommandOffset": 15, "consecutiveFailures": 2}'),
	('wh_b2c0feb779c3b06919a38755', 'acme', 1799062321202, false, false, '{"id": "wh_b2c0feb779c3b06919a38755", "secret": "", "status": {"kind": "active"}, "recovery": {"id": "rec_6700184dc33f17c8a825f00d", "since": 1799062321202, "until": 1799062323436, "queued": 1, "status": "stopped", "endedAt": 1799062324076, "reached": {"at": 1799062321223, "key": "6e22fd1fc10cfd18428d1f117ea70fe3"}, "confirmed": null, "startedAt": 1799062323436, "stoppedReason": "It was cancelled", "includeDelivered": true}, "settings": {"url": "https://receiver.example/recovered", "domains": [], "headers": [], "products": ["transactional", "marketing", "inbound"], "rateLimit": null, "autoResume": false, "eventTypes": ["message.complained"], "description": "", "domainScope": "all", "inboundRoutes": ["*"], "maxConcurrency": 64, "pauseThreshold": 10}, "tenantId": "acme", "createdAt": 1799062321202, "liveSince": 1799062322636, "updatedAt": 1799062321636, "activation": 2, "fingerprint": "bee641f876691b288214576003175f16", "countRevision": 0, "lastCommandAt": 1799062334232, "recentCommandIds": ["cmd_3d806c9545d4bae128266222", "cmd_7fa04b4efe36a8aa8ea0c356", "cmd_852620781c7e227ec8fc0bd0", "cmd_79cd6bfaf882b2eb7d661ede", "cmd_606f7998bddd2f8eae02ef50", "cmd_4de22f20d0758eeb598b0617"], "lastCommandOffset": 16, "consecutiveFailures": 0}');
SELECT pg_catalog.setval('mlnd.migrations_id_seq', 2, true);
ALTER TABLE ONLY mlnd.migrations
    ADD CONSTRAINT "PK_8c82d7f526340ab734260ea46be" PRIMARY KEY (id);
ALTER TABLE ONLY mlnd.attempt_tallies
    ADD CONSTRAINT attempt_tallies_pkey PRIMARY KEY (webhook_id, minute);
ALTER TABLE ONLY mlnd.attempts
    ADD CONSTRAINT attempts_pkey PRIMARY KEY (webhook_id, public_id);
ALTER TABLE ONLY mlnd.checkpoints
    ADD CONSTRAINT checkpoints_pkey PRIMARY KEY (topic, log_partition);
ALTER TABLE ONLY mlnd.commands
    ADD CONSTRAINT commands_pkey PRIMARY KEY (id);
ALTER TABLE ONLY mlnd.event_tallies
    ADD CONSTRAINT event_tallies_pkey PRIMARY KEY (tenant_id, minute, kind);
ALTER TABLE ONLY mlnd.events
    ADD CONSTRAINT events_pkey PRIMARY KEY (key);
ALTER TABLE ONLY mlnd.notifications
    ADD CONSTRAINT notifications_pkey PRIMARY KEY (id);
ALTER TABLE ONLY mlnd.recoveries
    ADD CONSTRAINT recoveries_pkey PRIMARY KEY (id);
ALTER TABLE ONLY mlnd.webhooks
    ADD CONSTRAINT webhooks_pkey PRIMARY KEY (id);
CREATE INDEX attempts_by_kind ON mlnd.attempts USING btree (((((((webhook_id || outcome) || event_type) || (COALESCE(status_code, 0))::text) || ' '::text) || public_id))) WHERE ((outcome <> 'delivered'::text) OR (status_code IS DISTINCT FROM 200) OR (event_type <> 'message.delivered'::text));
CREATE INDEX attempts_given_up ON mlnd.attempts USING btree (webhook_id, event_at, event_key) WHERE (outcome = ANY (ARRAY['failed'::text, 'not_sent'::text]));
CREATE INDEX attempts_of_event ON mlnd.attempts USING btree (event_key);
CREATE INDEX commands_of_tenant ON mlnd.commands USING btree (tenant_id, at);
CREATE INDEX events_by_mail_domain ON mlnd.events USING btree (tenant_id, mail_domain, at, key) WHERE (mail_domain IS NOT NULL);
CREATE INDEX events_by_type ON mlnd.events USING btree (tenant_id, type, at, key) WHERE (type <> 'message.delivered'::text);
CREATE INDEX events_of_message ON mlnd.events USING btree (message_id, tenant_id);
CREATE INDEX events_of_tenant ON mlnd.events USING btree (tenant_id, at, key);
CREATE INDEX notifications_of_tenant ON mlnd.notifications USING btree (tenant_id, created_at, id);
CREATE INDEX notifications_of_webhook ON mlnd.notifications USING btree (webhook_id);
CREATE INDEX recoveries_of_webhook ON mlnd.recoveries USING btree (webhook_id, ended_at);
CREATE INDEX webhooks_of_tenant ON mlnd.webhooks USING btree (tenant_id, created_at, id);
CREATE INDEX webhooks_recovering ON mlnd.webhooks USING btree (id) WHERE recovering;
