spring:
  application.name: orders
  profiles.group.postgresql: postgres
  data.redis.repositories.enabled: false
  mvc.problemdetails.enabled: true
  servlet.multipart.enabled: false
  jpa.open-in-view: false

# The Redis client is on the class path for its profile, where "auto" would look for leases too.
idgen.lease.store: jdbc

# This fallback key is published with the sample, so it hides nothing. A real application has none.
idgen.public-id.keys: ${PUBLIC_ID_KEY:b25seS1mb3ItYS1kZW1vIQ==}

idgen.series:
  invoices: {pattern: "INV-{yyyy}-{n:6}", zone: UTC}
  orders: {pattern: "{code:6}{check}", gapless: false}

management:
  endpoints.web.exposure.include: health,idgen,idgenfleet
  endpoint.health:
    show-details: always
    probes.enabled: true
    group.readiness.include: readinessState,idgen
  # Redis stores only the lease, and the idgen health indicator reports when that expires.
  health.redis.enabled: false
