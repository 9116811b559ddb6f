//! Link flags that keep fewer of the binary's pages in memory.

use std::{env, fs, io, path::Path, process::Command};

/// Older loaders cannot read packed relocations.
const PACKING_GLIBC: u32 = 36;

/// How the names of the functions that most runs execute begin. `bench/overhead/hot-code` writes it.
const HOT_CODE: &str = include_str!("hot-code.txt");

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=build.rs");
    let target = env::var("TARGET").unwrap_or_default();
    let is_static = env::var("CARGO_CFG_TARGET_FEATURE").is_ok_and(|features| features.contains("crt-static"));
    if is_static || !target.ends_with("linux-gnu") || env::var("HOST").ok() != Some(target) {
        return Ok(());
    }
    // Each module's code lies together, so that the unused ones are never mapped in.
    println!("cargo::rustc-link-arg-bins=-Wl,--sort-section=name");
    if glibc_minor().is_some_and(|minor| minor >= PACKING_GLIBC) {
        println!("cargo::rustc-link-arg-bins=-Wl,-z,pack-relative-relocs");
    }
    if env::var("PROFILE").is_ok_and(|profile| profile == "release") && has_the_usual_linker() {
        let script = Path::new(&env::var_os("OUT_DIR").unwrap_or_default()).join("hot-code.ld");
        let sections: String =
            HOT_CODE.lines().map(|start| format!(".text.{start}* .text.unlikely.{start}*\n")).collect();
        fs::write(&script, format!("SECTIONS {{ .text.hot : {{ *({sections}) }} }} INSERT BEFORE .text;\n"))?;
        println!("cargo::rustc-link-arg-bins=-T{}", script.display());
    }
    Ok(())
}

/// mold and gold cannot read the script.
fn has_the_usual_linker() -> bool {
    let flags = env::var("CARGO_ENCODED_RUSTFLAGS").unwrap_or_default();
    let is_replaced = Command::new("ld").arg("--version").output().is_ok_and(|ld| !ld.stdout.starts_with(b"GNU ld"));
    let is_chosen = env::var_os("RUSTC_LINKER").is_some()
        || ["fuse-ld", "ld-path", "linker"].iter().any(|flag| flags.contains(flag));
    !is_replaced && !is_chosen && env::var_os("MOLD_PATH").is_none()
}

fn glibc_minor() -> Option<u32> {
    let printed = Command::new("getconf").arg("GNU_LIBC_VERSION").output().ok()?.stdout;
    String::from_utf8_lossy(&printed).trim().strip_prefix("glibc 2.")?.parse().ok()
}
