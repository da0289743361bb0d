CREATE SCHEMA mlnd;
CREATE TABLE mlnd.attempt_tallies (
    minute bigint NOT NULL,
    checksum bigint NOT NULL,
    last_success_at bigint,
    delivered integer NOT NULL,
    retrying integer NOT NULL,
    failed integer NOT NULL,
    not_sent integer NOT NULL,
    webhook_id text NOT NULL COLLATE pg_catalog."C"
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
	(1798890300000, 4551379071, NULL, 0, 0, 0, 0, 'wh_500fe4d7ed289eb42a24d26a'),
	(1798890360000, 3794774806, NULL, 0, 2, 0, 1, 'wh_2fedbeed2d99aff74ec0beb2'),
	(1798890360000, 138703818, 1798890371390, 2, 0, 2, 0, 'wh_2b3c473280ba4cf3cf668ee1'),
	(1798890360000, 0, 1798890362651, 4, 1, 0, 0, 'wh_500fe4d7ed289eb42a24d26a');
INSERT INTO mlnd.attempts VALUES
	('321a403b-1918-0e82-8ede-09e8d2cd31ad', 1798890359643, NULL, 1, 680, 200, 'wh_500fe4d7ed289eb42a24d26a', '0myecvhtk0g2fbl', 'evt_321a403b19180e828ede09e8d2cd31ad9eb42a24d26a', 'message.delivered', 't_1', 'event', '0.0', 'delivered', NULL, NULL, NULL, '\x7468616e6b73'),
	('dd2e4842-4aa6-3fed-b93d-eb0d13acf9d9', 1798890359657, NULL, 1, 639, 200, 'wh_500fe4d7ed289eb42a24d26a', '0myecvhyr0g2fbm', 'evt_dd2e48424aa63fedb93deb0d13acf9d99eb42a24d26a', 'inbound.received', 'i_1', 'event', '0.1', 'delivered', NULL, NULL, NULL, '\x7468616e6b73'),
	('a69bf02b-d776-5bf1-e2d6-b41f1962db43', NULL, NULL, 1, 78, 200, 'wh_500fe4d7ed289eb42a24d26a', '0myecviqu0g2fbn', 'evt_a69bf02bd7765bf1e2d6b41f1962db439eb42a24d26a', 'message.delivered', NULL, 'test', 'cmd_a09ac8af9c589d4e2a474d3b', 'delivered', NULL, NULL, '{"event_id":"evt_a69bf02bd7765bf1e2d6b41f1962db439eb42a24d26a","event_type":"message.delivered","schema_version":1,"occurred_at":"2027-01-02T11:46:01.749Z","product":"transactional","domain":"mail.acme.example","test":true,"data":{"message_id":"t_a1b2c3d4e5f6","state_version":2,"recipient":"kim@example.org"}}', '\x7468616e6b73'),
	('dd2e4842-4aa6-3fed-b93d-eb0d13acf9d9', NULL, NULL, 1, 53, 200, 'wh_500fe4d7ed289eb42a24d26a', '0myecvj8b0g2fbo', 'evt_dd2e48424aa63fedb93deb0d13acf9d96689c1ec1f3f', 'inbound.received', 'i_1', 'replay', 'cmd_da48b964dbd36689c1ec1f3f', 'delivered', NULL, NULL, NULL, '\x7468616e6b73'),
	('e22fab15-880c-8bcc-1100-b0ed48dea821', 1798890363180, 1798890363368, 1, 76, 503, 'wh_2fedbeed2d99aff74ec0beb2', '0myecvjs80g2fbp', 'evt_e22fab15880c8bcc1100b0ed48dea821aff74ec0beb2', 'message.failed', 't_2', 'event', '0.3', 'retrying', 'Service Unavailable', NULL, NULL, '\x'),
	('e22fab15-880c-8bcc-1100-b0ed48dea821', 1798890363180, 1798890366440, 2, 45, 503, 'wh_2fedbeed2d99aff74ec0beb2', '0myecvju80g2fbq', 'evt_e22fab15880c8bcc1100b0ed48dea821aff74ec0beb2', 'message.failed', 't_2', 'event', '0.3', 'retrying', 'Service Unavailable', NULL, NULL, '\x'),
	('e22fab15-880c-8bcc-1100-b0ed48dea821', 1798890363180, NULL, 3, 0, NULL, 'wh_2fedbeed2d99aff74ec0beb2', '0myecvm5y0g2fbr', 'evt_e22fab15880c8bcc1100b0ed48dea821aff74ec0beb2', 'message.failed', 't_2', 'event', '0.3', 'not_sent', 'Not sent: the webhook was paused', NULL, NULL, '\x'),
	('084473c9-d116-3afb-32c7-4f9fa365530f', 1798890366889, NULL, 1, 108, 404, 'wh_2b3c473280ba4cf3cf668ee1', '0myecvmmr0g2fbs', 'evt_084473c9d1163afb32c74f9fa365530f4cf3cf668ee1', 'message.complained', 't_3', 'event', '0.4', 'failed', 'Not Found', NULL, NULL, '\x'),
	('084473c9-d116-3afb-32c7-4f9fa365530f', NULL, NULL, 2, 23, 404, 'wh_2b3c473280ba4cf3cf668ee1', '0myecvmyk0g2fbt', 'evt_084473c9d1163afb32c74f9fa365530f4cf3cf668ee1', 'message.complained', 't_3', 'manual', 'cmd_3492c11cabf5eae898440567', 'failed', 'Not Found', NULL, NULL, '\x'),
	('084473c9-d116-3afb-32c7-4f9fa365530f', NULL, NULL, 1, 93, 200, 'wh_2b3c473280ba4cf3cf668ee1', '0myecvotz0g2fbu', 'evt_084473c9d1163afb32c74f9fa365530f4cf3cf668ee1', 'message.complained', 't_3', 'recovery', 'rec_36cddbe2369aebfb8dfe8e22', 'delivered', NULL, NULL, NULL, '\x'),
	('084473c9-d116-3afb-32c7-4f9fa365530f', NULL, NULL, 1, 197, 200, 'wh_2b3c473280ba4cf3cf668ee1', '0myecvpz20g2fbv', 'evt_084473c9d1163afb32c74f9fa365530f4cf3cf668ee1', 'message.complained', 't_3', 'recovery', 'rec_a632dd7d062b8eef807b23a6', 'delivered', NULL, NULL, NULL, '\x'),
	('3248f370-303e-5c98-ce9a-1e92c3f426f6', 1798890402654, 1798890423135, 1, 283, 503, 'wh_500fe4d7ed289eb42a24d26a', '0myecwegv33h49z', 'evt_3248f370303e5c98ce9a1e92c3f426f69eb42a24d26a', 'message.deferred', 'a retry that waited', 'event', '0.5', 'retrying', 'Service Unavailable', NULL, NULL, '\x');
INSERT INTO mlnd.checkpoints VALUES
	('webhooks', 0, 22),
	('attempts', 0, 15),
	('events', 0, 7);
INSERT INTO mlnd.commands VALUES
	('cmd_c93b540766f23e09412cf469', 'acme', 'wh_500fe4d7ed289eb42a24d26a', 1798890358210, true, NULL, NULL),
	('cmd_dadf96639111e9be180ef3f3', 'acme', 'wh_500fe4d7ed289eb42a24d26a', 1798890359003, true, NULL, NULL),
	('cmd_a09ac8af9c589d4e2a474d3b', 'acme', 'wh_500fe4d7ed289eb42a24d26a', 1798890362081, false, NULL, '{"success": true, "statusCode": 200, "errorMessage": null, "responseTimeMs": 78}'),
	('cmd_da48b964dbd36689c1ec1f3f', 'acme', 'wh_500fe4d7ed289eb42a24d26a', 1798890362592, false, NULL, NULL),
	('cmd_f3585ae2def3c7f40411c0a1', 'acme', 'wh_2fedbeed2d99aff74ec0beb2', 1798890362984, true, NULL, NULL),
	('cmd_97e0291629d101a479170757', 'acme', 'wh_2fedbeed2d99aff74ec0beb2', 1798890366731, true, NULL, NULL),
	('cmd_3e167f9e8e26ca9c1e00f62f', 'acme', 'wh_2b3c473280ba4cf3cf668ee1', 1798890366813, true, NULL, NULL),
	('cmd_3492c11cabf5eae898440567', 'acme', 'wh_2b3c473280ba4cf3cf668ee1', 1798890367461, false, NULL, NULL),
	('cmd_56499f28cb1f5ef10929b94f', 'acme', 'wh_2b3c473280ba4cf3cf668ee1', 1798890367682, true, NULL, NULL),
	('cmd_e317593d8b917b5a5e98097d', 'acme', 'wh_2b3c473280ba4cf3cf668ee1', 1798890367856, true, NULL, NULL),
	('cmd_869112151b84e8d798ec0b00', 'acme', 'wh_2b3c473280ba4cf3cf668ee1', 1798890370507, true, NULL, NULL),
	('cmd_90b2aa0cb1b1833f509c26f1', 'acme', 'wh_2b3c473280ba4cf3cf668ee1', 1798890371279, true, NULL, NULL),
	('cmd_c108df8159b0b9045cfdd842', 'acme', 'wh_ee816bd2d1bdc6ef3d2f9ac4', 1798890371662, true, NULL, NULL),
	('cmd_7257e092532a5a5ac0ce334c', 'acme', 'wh_ee816bd2d1bdc6ef3d2f9ac4', 1798890371826, true, NULL, NULL),
	('cmd_e843d146771218c91f85a6b6', 'acme', 'wh_500fe4d7ed289eb42a24d26a', 1798890401941, true, NULL, NULL),
	('cmd_eb3a2739ba0c454561e83de3', 'acme', 'wh_2fedbeed2d99aff74ec0beb2', 1798890401949, true, NULL, NULL),
	('cmd_49ae35ef4f11de1f1ce253a3', 'acme', 'wh_2b3c473280ba4cf3cf668ee1', 1798890401951, true, NULL, NULL);
INSERT INTO mlnd.event_tallies VALUES
	(1798890300000, 840581180, 'acme', 'message.delivered transactional mail.acme.example null', 'message.delivered', 'transactional', 'mail.acme.example', NULL),
	(1798890300000, 3710797891, 'acme', 'inbound.received inbound mail.acme.example 0b66ca3048343816e7043b3af77b2f45', 'inbound.received', 'inbound', 'mail.acme.example', '["help@mail.acme.example"]'),
	(1798890360000, 3794774806, 'acme', 'message.failed transactional mail.acme.example null', 'message.failed', 'transactional', 'mail.acme.example', NULL),
	(1798890360000, 138703818, 'acme', 'message.complained transactional mail.acme.example null', 'message.complained', 'transactional', 'mail.acme.example', NULL),
	(1798890360000, 843641713, 'acme', 'message.deferred transactional mail.acme.example null', 'message.deferred', 'transactional', 'mail.acme.example', NULL),
	(1798890360000, 1104174544, 'acme', 'message.delivered transactional mail.acme.example null', 'message.delivered', 'transactional', 'mail.acme.example', NULL);
INSERT INTO mlnd.events VALUES
	('321a403b-1918-0e82-8ede-09e8d2cd31ad', 1798890359643, 0, 2, 0, 'acme', 'delivered', 'message.delivered', 'transactional', 'mail.acme.example', 'mail.acme.example', NULL, 't_1', NULL, NULL, NULL, '\x7b226576656e745f74797065223a226d6573736167652e64656c697665726564222c22736368656d615f76657273696f6e223a312c226f636375727265645f6174223a22323032372d30312d30325431303a30303a30302e3030305a222c2270726f64756374223a227472616e73616374696f6e616c222c22646f6d61696e223a226d61696c2e61636d652e6578616d706c65222c2264617461223a7b226d6573736167655f6964223a22745f31222c2273746174655f76657273696f6e223a322c22726563697069656e74223a227a6fc3ab406578616d706c652e6f7267227d7d'),
	('dd2e4842-4aa6-3fed-b93d-eb0d13acf9d9', 1798890359657, 1, NULL, 0, 'acme', 'mail', 'inbound.received', 'inbound', 'mail.acme.example', 'mail.acme.example', '["help@mail.acme.example"]', 'i_1', '["help@mail.acme.example"]', '{"from": null, "subject": "سلام", "attachmentCount": 0}', 'mail.acme.example', '\x7b226576656e745f74797065223a22696e626f756e642e7265636569766564222c22736368656d615f76657273696f6e223a312c226f636375727265645f6174223a22323032372d30312d30325431303a30303a30302e3030305a222c2270726f64756374223a22696e626f756e64222c22646f6d61696e223a226d61696c2e61636d652e6578616d706c65222c2264617461223a7b226d6573736167655f6964223a22695f31222c22746f223a5b2268656c70406d61696c2e61636d652e6578616d706c65225d2c227375626a656374223a22d8b3d984d8a7d985222c226964656d706f74656e63795f6b6579223a22695f31227d7d'),
	('e22fab15-880c-8bcc-1100-b0ed48dea821', 1798890363180, 3, 1, 0, 'acme', 'failed', 'message.failed', 'transactional', 'mail.acme.example', 'mail.acme.example', NULL, 't_2', NULL, NULL, NULL, '\x7b226576656e745f74797065223a226d6573736167652e6661696c6564222c22736368656d615f76657273696f6e223a312c226f636375727265645f6174223a22323032372d30312d30325431303a30303a30302e3030305a222c2270726f64756374223a227472616e73616374696f6e616c222c22646f6d61696e223a226d61696c2e61636d652e6578616d706c65222c2264617461223a7b226d6573736167655f6964223a22745f32222c2273746174655f76657273696f6e223a317d7d'),
	('084473c9-d116-3afb-32c7-4f9fa365530f', 1798890366889, 4, 1, 0, 'acme', 'complained', 'message.complained', 'transactional', 'mail.acme.example', 'mail.acme.example', NULL, 't_3', NULL, NULL, NULL, '\x7b226576656e745f74797065223a226d6573736167652e636f6d706c61696e6564222c22736368656d615f76657273696f6e223a312c226f636375727265645f6174223a22323032372d30312d30325431303a30303a30302e3030305a222c2270726f64756374223a227472616e73616374696f6e616c222c22646f6d61696e223a226d61696c2e61636d652e6578616d706c65222c2264617461223a7b226d6573736167655f6964223a22745f33222c2273746174655f76657273696f6e223a317d7d'),
	('3248f370-303e-5c98-ce9a-1e92c3f426f6', 1798890402654, 5, 1, 0, 'acme', 'waiting', 'message.deferred', 'transactional', 'mail.acme.example', 'mail.acme.example', NULL, 'a retry that waited', NULL, NULL, NULL, '\x7b226576656e745f74797065223a226d6573736167652e6465666572726564222c22736368656d615f76657273696f6e223a312c226f636375727265645f6174223a22323032372d30312d30325431303a30303a30302e3030305a222c2270726f64756374223a227472616e73616374696f6e616c222c22646f6d61696e223a226d61696c2e61636d652e6578616d706c65222c2264617461223a7b226d6573736167655f6964223a2261207265747279207468617420776169746564222c2273746174655f76657273696f6e223a317d7d'),
	('41d05dcf-9473-0e30-d97b-83b2493b3824', 1798890404530, 6, 1, 0, 'acme', 'unrouted', 'message.delivered', 'transactional', 'mail.acme.example', 'mail.acme.example', NULL, 'an event that waited', NULL, NULL, NULL, '\x7b226576656e745f74797065223a226d6573736167652e64656c697665726564222c22736368656d615f76657273696f6e223a312c226f636375727265645f6174223a22323032372d30312d30325431303a30303a30302e3030305a222c2270726f64756374223a227472616e73616374696f6e616c222c22646f6d61696e223a226d61696c2e61636d652e6578616d706c65222c2264617461223a7b226d6573736167655f6964223a22616e206576656e74207468617420776169746564222c2273746174655f76657273696f6e223a317d7d');
INSERT INTO mlnd.migrations VALUES
	(1, 1798848000000, 'CreateTables1798848000000');
INSERT INTO mlnd.notifications VALUES
	('ntf_2fedbeed2d99aff74ec0beb2_1', 'acme', 'wh_2fedbeed2d99aff74ec0beb2', 1, 'https://receiver.example/paused', '2 attempts failed in a row; the last: 503 Service Unavailable', 1798890363440, 1798890366731);
INSERT INTO mlnd.recoveries VALUES
	('rec_36cddbe2369aebfb8dfe8e22', 'wh_2b3c473280ba4cf3cf668ee1', 1798890370211, '{"id": "rec_36cddbe2369aebfb8dfe8e22", "since": 1798890366813, "until": 1798890368856, "queued": 1, "status": "completed", "endedAt": 1798890370211, "reached": {"at": 1798890366889, "key": "084473c9d1163afb32c74f9fa365530f"}, "confirmed": null, "startedAt": 1798890367856, "stoppedReason": null, "includeDelivered": false}'),
	('rec_a632dd7d062b8eef807b23a6', 'wh_2b3c473280ba4cf3cf668ee1', 1798890371279, '{"id": "rec_a632dd7d062b8eef807b23a6", "since": 1798890366813, "until": 1798890370507, "queued": 1, "status": "stopped", "endedAt": 1798890371279, "reached": {"at": 1798890366889, "key": "084473c9d1163afb32c74f9fa365530f"}, "confirmed": null, "startedAt": 1798890370507, "stoppedReason": "It was cancelled", "includeDelivered": true}');
INSERT INTO mlnd.webhooks VALUES
	('wh_2fedbeed2d99aff74ec0beb2', 'acme', 1798890362984, false, false, '{"id": "wh_2fedbeed2d99aff74ec0beb2", "secret": "", "status": {"at": 1798890363440, "kind": "paused", "reason": "2 attempts failed in a row; the last: 503 Service Unavailable"}, "settings": {"url": "https://receiver.example/paused", "domains": [], "headers": [], "products": ["transactional", "marketing", "inbound"], "rateLimit": null, "autoResume": false, "eventTypes": ["message.failed"], "description": "", "domainScope": "all", "inboundRoutes": ["*"], "maxConcurrency": 64, "pauseThreshold": 2}, "tenantId": "acme", "createdAt": 1798890362984, "liveSince": 1798890362984, "updatedAt": 1798890363440, "activation": 1, "fingerprint": "a05c629505d1d7663b556e1ca0329b61", "countRevision": 1, "recentCommandIds": ["cmd_f3585ae2def3c7f40411c0a1", "cmd_97e0291629d101a479170757", "cmd_eb3a2739ba0c454561e83de3"], "lastCommandOffset": 15, "consecutiveFailures": 2}'),
	('wh_500fe4d7ed289eb42a24d26a', 'acme', 1798890358210, false, false, '{"id": "wh_500fe4d7ed289eb42a24d26a", "secret": "", "status": {"kind": "active"}, "settings": {"url": "https://receiver.example/live", "domains": [], "headers": [{"name": "X-Team", "value": ""}], "products": ["transactional", "marketing", "inbound"], "rateLimit": null, "autoResume": false, "eventTypes": ["message.delivered", "message.deferred", "inbound.received"], "description": "", "domainScope": "all", "inboundRoutes": ["*"], "maxConcurrency": 64, "pauseThreshold": 10}, "tenantId": "acme", "createdAt": 1798890358210, "liveSince": 1798890358210, "updatedAt": 1798890359003, "activation": 1, "fingerprint": "9956b3d682c02eac02a3b081faa0b0f6", "countRevision": 1, "recentCommandIds": ["cmd_c93b540766f23e09412cf469", "cmd_dadf96639111e9be180ef3f3", "cmd_e843d146771218c91f85a6b6"], "lastCommandOffset": 14, "consecutiveFailures": 1}'),
	('wh_2b3c473280ba4cf3cf668ee1', 'acme', 1798890366813, false, false, '{"id": "wh_2b3c473280ba4cf3cf668ee1", "secret": "", "status": {"kind": "active"}, "recovery": {"id": "rec_a632dd7d062b8eef807b23a6", "since": 1798890366813, "until": 1798890370507, "queued": 1, "status": "stopped", "endedAt": 1798890371279, "reached": {"at": 1798890366889, "key": "084473c9d1163afb32c74f9fa365530f"}, "confirmed": null, "startedAt": 1798890370507, "stoppedReason": "It was cancelled", "includeDelivered": true}, "settings": {"url": "https://receiver.example/recovered", "domains": [], "headers": [], "products": ["transactional", "marketing", "inbound"], "rateLimit": null, "autoResume": false, "eventTypes": ["message.complained"], "description": "", "domainScope": "all", "inboundRoutes": ["*"], "maxConcurrency": 64, "pauseThreshold": 10}, "tenantId": "acme", "createdAt": 1798890366813, "liveSince": 1798890368856, "updatedAt": 1798890367856, "activation": 2, "fingerprint": "b458c2fe69f1f27b60ccca74795c5049", "countRevision": 0, "recentCommandIds": ["cmd_3e167f9e8e26ca9c1e00f62f", "cmd_56499f28cb1f5ef10929b94f", "cmd_e317593d8b917b5a5e98097d", "cmd_869112151b84e8d798ec0b00", "cmd_90b2aa0cb1b1833f509c26f1", "cmd_49ae35ef4f11de1f1ce253a3"], "lastCommandOffset": 16, "consecutiveFailures": 0}'),
	('wh_ee816bd2d1bdc6ef3d2f9ac4', 'acme', 1798890371662, true, false, '{"id": "wh_ee816bd2d1bdc6ef3d2f9ac4", "secret": "", "status": {"at": 1798890371826, "kind": "deleted"}, "settings": {"url": "https://receiver.example/deleted", "domains": [], "headers": [], "products": ["transactional", "marketing", "inbound"], "rateLimit": null, "autoResume": false, "eventTypes": ["message.retried"], "description": "", "domainScope": "all", "inboundRoutes": ["*"], "maxConcurrency": 64, "pauseThreshold": 10}, "tenantId": "acme", "createdAt": 1798890371662, "liveSince": 1798890371662, "updatedAt": 1798890371826, "activation": 1, "fingerprint": "beec03f7fc2c22c87f6fe1b1055270ac", "countRevision": 0, "recentCommandIds": ["cmd_c108df8159b0b9045cfdd842", "cmd_7257e092532a5a5ac0ce334c"], "lastCommandOffset": 13, "consecutiveFailures": 0}');
SELECT pg_catalog.setval('mlnd.migrations_id_seq', 1, true);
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
CREATE INDEX attempts_by_outcome ON mlnd.attempts USING btree (webhook_id, outcome, public_id) WHERE (outcome <> 'delivered'::text);
CREATE INDEX attempts_by_status ON mlnd.attempts USING btree (webhook_id, status_code, public_id) WHERE (status_code <> 200);
CREATE INDEX attempts_by_type ON mlnd.attempts USING btree (webhook_id, event_type, public_id) WHERE (event_type <> 'message.delivered'::text);
CREATE INDEX attempts_given_up ON mlnd.attempts USING btree (webhook_id, event_at, event_key) WHERE (outcome = ANY (ARRAY['failed'::text, 'not_sent'::text]));
CREATE INDEX attempts_of_event ON mlnd.attempts USING btree (event_key);
CREATE INDEX attempts_unsuccessful ON mlnd.attempts USING btree (webhook_id, public_id) WHERE (outcome <> 'delivered'::text);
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
