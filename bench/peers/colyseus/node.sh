# Sourced by the other scripts. Colyseus needs Node 22, and the sources need one that strips types: 22.18 or later.
# If the path has none, the one that `install` fetches is put before it.
cached_node=$HOME/.cache/matchlock/peers/nodejs

has_recent_node() {
  node -e 'process.exit(process.features.typescript ? 0 : 1)' 2>/dev/null
}

has_recent_node || PATH=$cached_node/bin:$PATH
