# shellcheck shell=bash
# Fetches a pinned micromamba, for machines that have no conda package manager.

micromamba_release=2.9.0-0
micromamba_sha256=366cd9cd8be14df1ab8ed50352a82111082a36686b2d389fdb79a92c3fafb3e3
micromamba_releases=https://github.com/mamba-org/micromamba-releases/releases/download
fetched_micromamba=${toolchain:?}/micromamba-$micromamba_release/micromamba

download() {
  local url=$1 file=$2
  if command -v curl >/dev/null; then
    curl --fail --silent --show-error --location --connect-timeout 30 --output "$file" "$url"
  elif command -v wget >/dev/null; then
    wget --no-verbose --tries=1 --timeout=30 --output-document="$file" "$url"
  else
    say "neither curl nor wget is installed"
    return 1
  fi
}

# The file gets its name and becomes executable only after its checksum has matched.
fetch_micromamba() (
  local url=${ADDUCE_MICROMAMBA_URL:-$micromamba_releases}/$micromamba_release/micromamba-linux-64
  local partial=$toolchain/micromamba.partial actual
  trap 'rm -f "$partial"' EXIT

  say "found no micromamba, mamba or conda; fetching micromamba $micromamba_release"
  download "$url" "$partial" ||
    fail "could not download $url; install micromamba, mamba or conda and try again"
  actual=$(sha256sum <"$partial")
  actual=${actual%% *}
  [[ $actual == "$micromamba_sha256" ]] ||
    fail "refusing $url: its SHA-256 is $actual, not $micromamba_sha256"
  mkdir -p "${fetched_micromamba%/*}" && chmod +x "$partial" && mv "$partial" "$fetched_micromamba"
)
