CREATE TABLE IF NOT EXISTS purchase (id bigserial PRIMARY KEY, shop bigint);
