DELETE FROM pgbench_accounts WHERE aid % 1000 = 0;

-- The log leaves out the TOASTed columns of these updates. Row 1 is in Delta already; row 4 is not yet.
UPDATE documents SET title = 'final' WHERE id = 1;
INSERT INTO documents SELECT 4, title, body || '4', scan FROM documents WHERE id = 2;
UPDATE documents SET title = 'copy' WHERE id = 4;
UPDATE documents SET body = reverse(body) WHERE id = 3;

UPDATE parts SET id = 101 WHERE id = 1;
DELETE FROM parts WHERE id = 2;
ALTER TABLE parts ADD COLUMN weight numeric(6,3);
UPDATE parts SET weight = 1.25 WHERE id = 3;
INSERT INTO parts VALUES (1, 'reuses a moved key', 0.5);

INSERT INTO baskets VALUES (11, 11);
TRUNCATE baskets;
INSERT INTO baskets VALUES (2, 20), (12, 12);

-- The snapshot and the log decode values differently, so every value travels both ways.
INSERT INTO scalars
  SELECT id + 10, small, single, wide, price, amount, day, local_time, instant, reference, bytes, flag, document,
         label, status, retries
  FROM scalars;
INSERT INTO scalars (id, amount) VALUES (20, 0.0000001);
UPDATE scalars SET status = NULL, retries = NULL WHERE id = 20;

-- Summer time skips this hour in the tests' zone. It is not in the snapshot, which Debezium reads in the JVM's zone.
UPDATE scalars SET local_time = '2024-03-10 02:30:00.123456' WHERE id = 20;
