//! Link flags that keep fewer of the binary's pages in memory.

use std::{env, process::Command};

/// Older loaders cannot read packed relocations.
const PACKING_GLIBC: u32 = 36;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    let target = env::var("TARGET").unwrap_or_default();
    let is_static = env::var("CARGO_CFG_TARGET_FEATURE").is_ok_and(|features| features.contains("crt-static"));
    if is_static || !target.ends_with("linux-gnu") || env::var("HOST").ok() != Some(target) {
        return;
    }
    // Each module's code lies together, so that the unused ones are never mapped in.
    println!("cargo::rustc-link-arg-bins=-Wl,--sort-section=name");
    if glibc_minor().is_some_and(|minor| minor >= PACKING_GLIBC) {
        println!("cargo::rustc-link-arg-bins=-Wl,-z,pack-relative-relocs");
    }
}

fn glibc_minor() -> Option<u32> {
    let printed = Command::new("getconf").arg("GNU_LIBC_VERSION").output().ok()?.stdout;
    String::from_utf8_lossy(&printed).trim().strip_prefix("glibc 2.")?.parse().ok()
}
