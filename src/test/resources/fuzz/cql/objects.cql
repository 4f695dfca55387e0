CREATE KEYSPACE shop WITH replication = {'class': 'NetworkTopologyStrategy', 'dc1': 3} AND durable_writes = true;
USE shop;
CREATE TYPE address (street text, zip int);
CREATE TYPE person (name text, homes list<frozen<address>>);
CREATE TABLE IF NOT EXISTS users (id uuid PRIMARY KEY, name text MASKED WITH mask_inner(1, 2), "Home" frozen<person>);
CREATE TABLE events (id int, at timestamp, v text, m map<text, int>, s tuple<int, inet> STATIC, PRIMARY KEY ((id), at))
  WITH CLUSTERING ORDER BY (at DESC) AND default_time_to_live = 60;
CREATE INDEX by_key ON events (KEYS(m)) USING 'sai' WITH OPTIONS = {'case_sensitive': false};
CREATE MATERIALIZED VIEW by_v AS SELECT id, at, v FROM events
  WHERE v IS NOT NULL AND id IS NOT NULL AND at IS NOT NULL PRIMARY KEY (v, id, at);
