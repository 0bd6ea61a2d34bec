//! Lets nodes of different versions serve each other's pages, so that a deploy behind a round-robin
//! balancer breaks none. A SQLite file has one server, and needs none of this.

use std::borrow::Cow;

use sqlx::{PgConnection, query, query_as};

use super::{Store, error::Error};
use crate::time::now;

/// How many versions keep their files: those that were started last.
const VERSIONS_KEPT: i64 = 5;

pub struct ClientFile {
    /// The `Content-Type`.
    pub kind: String,
    pub body: Cow<'static, [u8]>,
}

impl Store {
    /// Hands this version's files to the nodes of other versions, and forgets the oldest.
    pub async fn share_client_files(
        &self,
        version: &str,
        files: impl Iterator<Item = (String, ClientFile)>,
    ) -> Result<(), Error> {
        const KEEP: &str = "
            INSERT INTO client_files (version, started_at, names, kinds, bodies)
            VALUES ($1, $2, $3, $4, $5) ON CONFLICT (version) DO UPDATE SET started_at = $2";
        const FORGET: &str = "
            DELETE FROM client_files
            WHERE version IN (SELECT version FROM client_files ORDER BY started_at DESC OFFSET $1)";
        let share = async |db: &mut PgConnection| {
            let (names, kinds, bodies): (Vec<_>, Vec<_>, Vec<_>) =
                files.map(|(name, file)| (name, file.kind, file.body.into_owned())).collect();
            let keep = query(KEEP).bind(version).bind(now()).bind(names).bind(kinds).bind(bodies);
            keep.execute(&mut *db).await?;
            query(FORGET).bind(VERSIONS_KEPT).execute(db).await.map(drop)
        };
        self.database.run_on_postgres(share).await
    }

    pub async fn client_file(
        &self,
        version: &str,
        name: &str,
    ) -> Result<Option<ClientFile>, Error> {
        const SQL: &str = "
            SELECT kinds[place], bodies[place] FROM client_files, array_position(names, $2) AS place
            WHERE version = $1 AND place IS NOT NULL";
        let find = query_as(SQL).bind(version).bind(name);
        let found: Option<(String, Vec<u8>)> =
            self.database.run_on_postgres(async |db| find.fetch_optional(db).await).await?;
        Ok(found.map(|(kind, body)| ClientFile { kind, body: body.into() }))
    }
}
