//! The macOS back end: a profile for `sandbox-exec`. Paths go in as parameters, so that none can be read as a rule.

use std::{ffi::OsString, path::PathBuf, process::Command};

use crate::Policy;

/// Without these, user names, logging and certificates stop working. Any other service could act for a command.
const SERVICES: &str = r#"(global-name "com.apple.system.opendirectoryd.libinfo") (global-name "com.apple.system.opendirectoryd.membership")
  (global-name "com.apple.system.logger") (global-name "com.apple.logd") (global-name "com.apple.system.notification_center")
  (global-name "com.apple.bsd.dirhelper") (global-name "com.apple.PowerManagement.control")"#;
/// `kern.procargs2` gives the environment of any of the user's processes, tayra's keys included. It cannot be denied by name.
const SYSCTLS: &str = "hw. machdep. vm. sysctl. net.routetable. kern.os kern.version kern.hostname kern.argmax kern.max kern.ngroups \
    kern.usrstack kern.secure_kernel kern.boottime kern.ipc. kern.sysv. kern.tcsm_ kern.proc.pid. kern.proc.pgrp.";
/// The other end of a pseudo-terminal that a command opened, and no terminal of the user's.
const OWN_TERMINALS: &str =
    r#"(allow file-write* file-ioctl (require-all (regex #"^/dev/ttys[0-9]+$") (extension "com.apple.sandbox.pty")))"#;
const NETWORK: &str = r#"(allow network-outbound (remote ip) (literal "/private/var/run/mDNSResponder"))
(allow network-bind network-inbound (local ip))
(allow mach-lookup (global-name "com.apple.trustd.agent") (global-name "com.apple.networkd") (global-name "com.apple.ocspd")
  (global-name "com.apple.SystemConfiguration.DNSConfiguration") (global-name "com.apple.SystemConfiguration.configd"))"#;

pub(crate) fn command(policy: &Policy) -> Command {
    let mut command = Command::new("/usr/bin/sandbox-exec");
    let mut count = 0;
    // The last rule that matches wins.
    let mut rule = |action: &str, filter: &str, paths: &[PathBuf]| {
        let lines = paths.iter().map(|path| {
            count += 1;
            command.arg("-D").arg(OsString::from_iter([format!("P{count}=").into(), path.clone().into_os_string()]));
            format!("({action} ({filter} (param \"P{count}\")))\n")
        });
        lines.collect::<String>()
    };
    let profile = [
        "(version 1)\n(deny default)\n(allow process-exec process-fork file-read* ipc-posix* pseudo-tty system-socket)\n".into(),
        format!("(allow sysctl-read{})\n", SYSCTLS.split(' ').map(|name| format!(" (sysctl-name-prefix \"{name}\")")).collect::<String>()),
        // The default denial does not cover these.
        "(deny process-info*)\n(allow signal process-info* (target same-sandbox))\n".into(),
        "(allow file-write* file-ioctl (literal \"/dev/null\") (literal \"/dev/zero\") (literal \"/dev/ptmx\") (subpath \"/dev/fd\"))\n".into(),
        format!("{OWN_TERMINALS}\n(allow mach-lookup {SERVICES})\n"),
        rule("allow file-write*", "subpath", &[&policy.writable[..], &[policy.temp()]].concat()),
        rule("allow network-bind network-outbound", "subpath", std::slice::from_ref(&policy.session)),
        rule("deny file-write-unlink", "literal", &policy.pinned),
        rule("deny file-write*", "subpath", &[&policy.protected[..], &policy.left_out].concat()),
        rule("deny file-read* file-write*", "subpath", &policy.hidden),
        if policy.network { NETWORK.into() } else { String::new() },
    ];
    command.arg("-p").arg(profile.concat()).arg("--");
    command
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn paths_stay_out_of_the_profile_and_denials_come_last() {
        let policy = Policy {
            writable: vec!["/p\") (allow default".into()],
            hidden: vec!["/h/.ssh".into()],
            session: "/s".into(),
            ..Policy::default()
        };
        let command = command(&policy);
        let arguments: Vec<_> = command.get_args().map(|argument| argument.to_string_lossy()).collect();
        let profile = &arguments[arguments.len() - 2];
        assert!(arguments.contains(&"P1=/p\") (allow default".into()) && arguments.contains(&"P4=/h/.ssh".into()));
        assert!(profile.ends_with("(deny file-read* file-write* (subpath (param \"P4\")))\n"), "{profile}");
        let sysctls: Vec<&str> = profile.lines().filter(|rule| rule.contains("sysctl-read")).collect();
        assert!(matches!(sysctls[..], [rule] if rule.starts_with("(allow sysctl-read (sysctl-name-prefix")));
        assert!(SYSCTLS.split(' ').all(|prefix| !"kern.procargs2".starts_with(prefix)));
        assert!(!profile.contains("allow default") && !profile.contains("remote ip"));
        assert!(profile.lines().any(|rule| rule.contains("/dev/ttys") && rule.contains("com.apple.sandbox.pty")));
    }
}
