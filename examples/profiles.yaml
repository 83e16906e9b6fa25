topics:
  - name: user-profiles
    partitions: 4
    partitioner: modulo
    config:
      cleanup.policy: compact
