groups:
  - name: idgen
    rules:
      - alert: IdgenCannotMakeIds
        expr: idgen_available == 0
        for: 15s
        labels: {severity: page}
        annotations: {summary: "{{ $labels.instance }} makes no IDs. /actuator/idgen says why."}
      - alert: IdgenLeaseIsRunningOut
        expr: idgen_lease_remaining_seconds < 900 and increase(idgen_lease_failures_total[1m]) > 5
        labels: {severity: page}
        annotations: {summary: "{{ $labels.instance }} cannot renew, and stops in {{ $value | humanizeDuration }}."}
      - alert: IdgenStoreIsAway
        expr: increase(idgen_lease_failures_total[2m]) > 5
        for: 3m
        labels: {severity: ticket}
        annotations: {summary: "{{ $labels.instance }} cannot reach its lease store."}
      - alert: IdgenClockSteppedBack
        expr: idgen_clock_lag_seconds > 1 or increase(idgen_clock_rollbacks_total[1h]) > 3
        labels: {severity: ticket}
        annotations: {summary: "Check NTP on {{ $labels.instance }}."}
      - alert: IdgenSequenceIsFull
        expr: rate(idgen_sequence_waits_total[5m]) > 1
        for: 15m
        labels: {severity: ticket}
        annotations: {summary: "{{ $labels.instance }} asks for more IDs than the layout's rate."}
      - alert: IdgenLayoutRunsOutWithinAYear
        expr: idgen_layout_remaining_seconds < 365 * 86400
        labels: {severity: ticket}
        annotations: {summary: "Plan a change of layout."}
