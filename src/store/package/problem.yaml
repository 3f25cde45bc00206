name: @title@
uuid: @uuid@
source: Baekjoon Online Judge, problem @number@
source_url: https://www.acmicpc.net/problem/@number@
validator_flags: case_sensitive
limits:
  memory: @memory_mib@
  output: @output_mib@
