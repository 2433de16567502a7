# Redis is at localhost:6379 unless spring.data.redis.* says otherwise.
idgen.lease.store: redis
