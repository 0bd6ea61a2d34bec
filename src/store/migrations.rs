//! The files of `migrations/`. They are listed here because `sqlx::migrate!` would compile sqlx,
//! tokio and TLS a second time, for the macro.

use sqlx::{
    SqlSafeStr,
    migrate::{Migration, MigrationType, Migrator},
};

/// Each file's name, and its SQL in the dialect of this folder.
macro_rules! files {
    ($folder:literal) => {
        files!($folder, "0001_log", "0002_players", "0003_uploads", "0004_reviews", "0005_alerts", "0006_hidden", "0007_levels")
    };
    ($folder:literal, $($name:literal),+) => {
        &[$(($name, include_str!(concat!("../../migrations/", $folder, "/", $name, ".sql")))),+]
    };
}

/// The number of the last, which is the schema that this version serves.
pub(super) const LATEST: i64 = files!("sqlite").len() as i64;

pub(super) fn sqlite() -> Migrator {
    migrator(files!("sqlite"))
}

pub(super) fn postgres() -> Migrator {
    migrator(files!("postgres"))
}

fn migrator(files: &[(&'static str, &'static str)]) -> Migrator {
    let migrations = (1..).zip(files).map(|(version, &(name, sql))| {
        let subject = name.trim_start_matches(char::is_numeric).trim_start_matches('_');
        Migration::new(version, subject.into(), MigrationType::Simple, sql.into_sql_str(), false)
    });
    Migrator::with_migrations(migrations.collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn they_are_what_sqlx_finds_in_the_folders() {
        let described = |migrator: Migrator| -> Vec<_> {
            migrator
                .iter()
                .map(|it| (it.version, it.description.clone(), it.checksum.clone(), it.no_tx))
                .collect()
        };
        for (folder, listed) in [("sqlite", sqlite()), ("postgres", postgres())] {
            let found =
                Migrator::new(std::path::Path::new("migrations").join(folder)).await.unwrap();
            assert_eq!(described(listed), described(found));
        }
    }
}
