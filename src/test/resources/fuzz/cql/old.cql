CONSISTENCY QUORUM
CREATE COLUMNFAMILY events (key blob, n 'org.apache.cassandra.db.marshal.LongType', value counter, PRIMARY KEY (key, n))
  WITH COMPACT STORAGE AND caching = 'KEYS_ONLY' AND index_interval = 128 AND bloom_filter_fp_chance = 0.01
  AND compression = {'sstable_compression': 'LZ4Compressor'} AND extensions = {'a': 0x01}; /* old */
BEGIN BATCH INSERT INTO t (k) VALUES (1); APPLY BATCH; -- skipped
