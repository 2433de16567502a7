# Each window holds at least two samples at a scrape interval of up to one minute.
groups:
  - name: idgen
    rules:
      - alert: IdgenCannotGenerateIds
        expr: idgen_available == 0
        for: 15s
        labels: {severity: page}
        annotations: {summary: "{{ $labels.instance }} cannot generate IDs. See /actuator/idgen for the cause."}
      - alert: IdgenLeaseIsRunningOut
        expr: idgen_lease_remaining_seconds < 900 and increase(idgen_lease_failures_total[3m]) > 15
        labels: {severity: page}
        annotations: {summary: "{{ $labels.instance }} cannot renew its lease, which expires in {{ $value | humanizeDuration }}."}
      - alert: IdgenStoreUnreachable
        expr: increase(idgen_lease_failures_total[3m]) > 5
        for: 4m
        labels: {severity: ticket}
        annotations: {summary: "{{ $labels.instance }} cannot reach its lease store."}
      - alert: IdgenFewFreeMachineIds
        expr: idgen_lease_free < 8
        for: 1m
        labels: {severity: page}
        annotations: {summary: "Only {{ $value }} machine IDs are free. Look for crashing pods in /actuator/idgenfleet."}
      - alert: IdgenStoreLostALease
        expr: increase(idgen_lease_lost_total[10m]) > 0
        labels: {severity: ticket}
        annotations: {summary: "The store lost the lease record of {{ $labels.instance }}. Check for a failover, a restore or eviction."}
      - alert: IdgenRangeCannotFetch
        expr: increase(idgen_range_failures_total[5m]) > 0
        labels: {severity: ticket}
        annotations: {summary: "{{ $labels.instance }} could not fetch a block of the range {{ $labels.range }}."}
      - alert: IdgenRangeExhausted
        expr: idgen_range_remaining == 0 and increase(idgen_range_failures_total[3m]) > 0
        labels: {severity: page}
        annotations: {summary: "{{ $labels.instance }} has no IDs left in the range {{ $labels.range }}."}
      - alert: IdgenClockRollback
        expr: idgen_clock_lag_seconds > 1 or increase(idgen_clock_rollbacks_total[1h]) > 3
        labels: {severity: ticket}
        annotations: {summary: "Check NTP on {{ $labels.instance }}."}
      - alert: IdgenSequenceExhausted
        expr: rate(idgen_sequence_waits_total[5m]) > 1
        for: 15m
        labels: {severity: ticket}
        annotations: {summary: "{{ $labels.instance }} requests IDs faster than the layout allows."}
      - alert: IdgenLayoutRunsOutWithinAYear
        expr: idgen_layout_remaining_seconds < 365 * 86400
        labels: {severity: ticket}
        annotations: {summary: "Plan a change of layout."}
