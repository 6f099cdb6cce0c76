//! Where, and on what code, a measurement was made.

use crate::environment::{output_of, variable};
use serde::{Deserialize, Serialize};
use std::fmt;
use sysinfo::{CpuRefreshKind, RefreshKind, System};

/// Where, and on what code, a measurement was made.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Machine {
    /// The processor's name.
    pub cpu: String,
    /// The cores that a process may use.
    pub cores: usize,
    /// Whether the processor has AVX2.
    pub avx2: bool,
    /// The size of rayon's pool, which `RAYON_NUM_THREADS` sets.
    pub threads: usize,
    /// The system and the architecture.
    pub os: String,
    /// The compiler's version.
    pub rustc: String,
    /// Its settings.
    pub flags: String,
    /// The code measured; `-dirty` marks uncommitted changes.
    pub commit: String,
}

impl Machine {
    pub(crate) fn this(flags: &str) -> Machine {
        let system = System::new_with_specifics(RefreshKind::nothing().with_cpu(CpuRefreshKind::nothing()));
        #[cfg(target_arch = "x86_64")]
        let avx2 = is_x86_feature_detected!("avx2");
        #[cfg(not(target_arch = "x86_64"))]
        let avx2 = false;
        let status =
            "--no-optional-locks status --porcelain -- src benches examples build.rs Cargo.toml Cargo.lock";
        let edited =
            if output_of("git", &Vec::from_iter(status.split(' '))).is_some() { "-dirty" } else { "" };
        let unknown = || "unknown".to_owned();
        Machine {
            cpu: system.cpus().first().map_or_else(unknown, |cpu| cpu.brand().trim().to_owned()),
            cores: std::thread::available_parallelism().map_or(1, usize::from),
            avx2,
            threads: rayon::current_num_threads(),
            os: format!("{} {}", std::env::consts::OS, std::env::consts::ARCH),
            rustc: output_of(&variable("RUSTC").unwrap_or("rustc".to_owned()), &["--version"])
                .unwrap_or_else(unknown),
            flags: flags.to_owned(),
            commit: output_of("git", &["rev-parse", "--short", "HEAD"])
                .map_or_else(unknown, |commit| commit + edited),
        }
    }
}

/// All of it, in a line.
impl fmt::Display for Machine {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Machine { cpu, cores, avx2, threads, os, rustc, flags, commit } = self;
        let vectors = if *avx2 { "AVX2" } else { "no AVX2" };
        write!(f, "{cpu}, {cores} cores, {vectors}, {os}; {threads} rayon threads; {rustc}, {flags}; commit {commit}")
    }
}
