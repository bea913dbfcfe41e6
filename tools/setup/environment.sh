# shellcheck shell=bash
# Makes and enters the environment in .env/. Sourced by tools/run, which sets $root and $build.

fail() {
  echo "tools/run: $*" >&2
  exit 2
}

has() {
  command -v "$1" >/dev/null
}

# Holds a lock until the calling (sub)shell ends. Systems without flock go unlocked.
hold_lock() {
  exec 9>"$1"
  if has flock; then
    flock 9
  fi
}

is_plain_path() {
  [[ $1 =~ ^[[:alnum:]/._+-]+$ ]]
}

# conda's g++ and pkg-config fail where their own path has a space. In such a checkout, .env is
# therefore a link to a folder in the user's cache.
find_environments() {
  local link="${root:?}/.env" cache="${XDG_CACHE_HOME:-${HOME:-}/.cache}/perflab" digest

  if [[ -L $link ]]; then
    readlink -m "$link"
  elif is_plain_path "$root" || [[ -e $link ]] || ! is_plain_path "$cache"; then
    echo "$link"
  else
    read -r digest _ < <(cksum <<<"$root")
    mkdir -p "$cache/env-$digest"
    ln -sfn "$cache/env-$digest" "$link"
    echo "$cache/env-$digest"
  fi
}

# shellcheck source=tools/setup/system.sh
source "$root/tools/setup/system.sh"

conda_program() {
  local program
  for program in micromamba mamba conda; do
    has "$program" && echo "$program" && return
  done
}

make_conda() {
  local program
  program=$(conda_program)
  [[ $1 != *[[:space:]]* ]] ||
    fail "conda's compiler cannot work in '$1'; make .env a link to a folder without a space"

  if [[ $program == micromamba ]]; then
    micromamba create --yes --quiet --prefix "$1" --file "$root/environment.yml"
  else
    "$program" env create --quiet --prefix "$1" --file "$root/environment.yml"
  fi
}

# Makes the environment unless its stamp shows that it is current.
ensure_environment() (
  is_current() {
    [[ -f $environment/stamp && $(<"$environment/stamp") == "$environment_stamp" ]]
  }

  is_current && exit
  mkdir -p "$environments"
  hold_lock "$environments/lock"
  is_current && exit

  echo "tools/run: making the $environment_kind environment in .env/ (once; a few minutes)"
  rm -rf "$environment"
  "make_$environment_kind" "$environment"
  echo "$environment_stamp" >"$environment/stamp"
)

enter_environment() {
  local recipe
  environments=$(find_environments)

  if [[ -n $(conda_program) ]]; then
    environment_kind=conda
    recipe=("$root/environment.yml")
  else
    environment_kind=venv
    recipe=("$root/tools/setup/requirements.txt" "$root/tools/setup/system.sh")
  fi

  # Environments hold absolute paths, so a moved checkout needs a new one.
  environment="$environments/$environment_kind"
  environment_stamp="$environment $(cat "${recipe[@]}" | cksum)"
  ensure_environment

  export PATH="$environment/bin:$PATH"
  if [[ $environment_kind == conda ]]; then
    export PKG_CONFIG_PATH="$environment/lib/pkgconfig:$environment/share/pkgconfig"
  fi
}
