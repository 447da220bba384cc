apiVersion: v2
name: matchlock
description: Matchlock's API, matchmaker and social nodes, and its hosts as Agones fleets
version: 0.1.0
appVersion: 0.1.0
kubeVersion: ">=1.27.0-0"
