CREATE TABLE t (k int, p text, c date, d double, s set<uuid>, m map<int, duration>, e vector<float, 2>, x text,
  PRIMARY KEY ((k, p), c, d));
CREATE INDEX ON t (e) USING 'sai';
CREATE CUSTOM INDEX ON t (x) USING 'org.apache.cassandra.index.sasi.SASIIndex';
SELECT count(*), max(d) AS top FROM t WHERE k IN (1, ?) AND p = :p AND (c, d) > ('2024-01-31', -1e3) GROUP BY c;
SELECT DISTINCT k, p FROM t WHERE token(k, p) >= 5 LIMIT 3;
SELECT JSON m[1..2], CAST(d AS int), ttl(x) FROM t WHERE m[1] = 1h30m AND s CONTAINS now() ALLOW FILTERING;
SELECT * FROM t ORDER BY e ANN OF [1.0, 2] LIMIT 10;
