#!/bin/sh
# Documents the libraries, packages the engine, and runs a crate that takes it from a git URL.
set -eu
cd "$(dirname "$0")/.."
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
export CARGO_TARGET_DIR="${CARGO_TARGET_DIR:-$PWD/target}/library"

RUSTDOCFLAGS='-D warnings' cargo doc --locked --quiet --no-deps \
    --package flagstone-engine --package flagstone-coach
cargo package --locked --quiet --allow-dirty --package flagstone-engine

# A repository of the files as they stand, committed or not.
git init --quiet "$scratch/flagstone"
git --git-dir "$scratch/flagstone/.git" --work-tree . add .
git -C "$scratch/flagstone" -c user.name=check -c user.email=check@example.org commit --quiet --message check

cargo new --quiet --vcs none "$scratch/stranger"
cp Cargo.lock "$scratch/stranger"
cd "$scratch/stranger"
echo "flagstone-engine = { git = \"file://$scratch/flagstone\" }" >>Cargo.toml
cat >src/main.rs <<'END'
fn main() -> Result<(), flagstone_engine::Error> {
    let position = flagstone_engine::Position::parse("####\n112#\n001#", Some(3))?;
    assert_eq!(position.best_move()?, Some(1));
    Ok(())
}
END
cargo run --quiet
