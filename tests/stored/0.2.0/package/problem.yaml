name: Cheese
uuid: 48e602b2-066e-8e9e-8f4d-5756ff2ff818
source: Baekjoon Online Judge, problem 2638
source_url: https://www.acmicpc.net/problem/2638
validator_flags: case_sensitive
limits:
  memory: 128
  output: 8
