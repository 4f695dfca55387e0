CREATE TYPE u (a time, b boolean);
CREATE TABLE t (k decimal, c timestamp, i inet, l frozen<list<u>>, b blob, PRIMARY KEY (k, c, i));
SELECT * FROM t WHERE k = 1.5e2 AND token(k) < 7 AND c >= '2024-01-31 13:30+0100' AND c < 0 ORDER BY c DESC;
SELECT l FROM t WHERE i = '::1' AND l = [{a: '13:30:00.5', b: true}] AND b IN (0xca, (blob) ?) PER PARTITION LIMIT 1;
