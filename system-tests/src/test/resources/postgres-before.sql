CREATE TABLE markers (id int PRIMARY KEY);

-- EXTERNAL storage never compresses, so a long body is certain to be TOASTed.
CREATE TABLE documents (id int PRIMARY KEY, title text, body text, scan bytea);
ALTER TABLE documents ALTER body SET STORAGE EXTERNAL, ALTER scan SET STORAGE EXTERNAL;
INSERT INTO documents
  SELECT n, 'draft', repeat(md5(n::text), 500), convert_to(repeat(md5(n::text), 500), 'UTF8')
  FROM generate_series(1, 3) n;

CREATE TABLE parts (id int PRIMARY KEY, name text);
INSERT INTO parts SELECT n, 'part ' || n FROM generate_series(1, 10) n;

CREATE TABLE baskets (id int PRIMARY KEY, items int);
INSERT INTO baskets SELECT n, n FROM generate_series(1, 10) n;

CREATE TABLE scalars (
  id bigint PRIMARY KEY, small smallint, single real, wide double precision, price numeric(12,2), amount numeric,
  day date, local_time timestamp, instant timestamptz, reference uuid, bytes bytea, flag boolean, document jsonb,
  label varchar(40), status text DEFAULT 'new', retries int DEFAULT 3
);
INSERT INTO scalars VALUES
  (1, -32768, 1.5, 0.1, 1234567890.12, 3.14159, '2024-02-29', '2024-07-10 02:30:00.123456',
   '2024-03-10 02:30:00.5+05:45', '3f2b8c1e-7a54-4d09-9b6e-0c1d2e3f4a5b', '\x00ff10', true, '{"a": [1, "é"]}',
   E'Zoë''s \\ "crate"\n箱', DEFAULT, DEFAULT),
  (2, 0, -0.25, 1e300, -0.01, 12345678901234567890, '1969-12-31', '1969-12-31 23:59:59.999999',
   '1901-01-01 00:00:00+00', '00000000-0000-0000-0000-000000000000', '', false, 'null', '', 'done', 0),
  (3, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
