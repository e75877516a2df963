//! Accounts, their tokens and their records.

use sqlx::Row;
use sqlx::sqlite::SqliteRow;

use super::{Store, Stored};
use crate::accounts::Name;
use crate::host::now;

/// Browsers remembered for one player. A new one displaces the oldest.
const TOKENS: i64 = 16;

/// A player's number, which is never used again and never shown to a client.
pub type PlayerId = i64;
/// SHA-256 of a token.
pub type TokenHash = [u8; 32];

/// A name, and the hash of its password.
pub struct Credentials {
    pub name: Name,
    pub hash: String,
}

/// A player's account. A guest has no name or password.
pub struct Account {
    pub id: PlayerId,
    pub name: Option<String>,
    /// The password's hash.
    pub password: Option<String>,
    pub banned: bool,
    pub created: i64,
    pub seen: i64,
}

impl sqlx::FromRow<'_, SqliteRow> for Account {
    fn from_row(row: &SqliteRow) -> sqlx::Result<Self> {
        Ok(Self {
            id: row.try_get("id")?,
            name: row.try_get("name")?,
            password: row.try_get("password")?,
            banned: row.try_get("banned")?,
            created: row.try_get("created")?,
            seen: row.try_get("seen")?,
        })
    }
}

impl Store {
    pub async fn account(&self, id: PlayerId) -> Stored<Option<Account>> {
        Ok(sqlx::query_as("SELECT * FROM players WHERE id = ?")
            .bind(id)
            .fetch_optional(self.readers().await?)
            .await?)
    }

    pub async fn account_named(&self, name: &Name) -> Stored<Option<Account>> {
        let query = sqlx::query_as("SELECT * FROM players WHERE folded = ?");
        Ok(query.bind(name.folded()).fetch_optional(self.readers().await?).await?)
    }

    pub async fn holder_of(&self, token: &TokenHash) -> Stored<Option<PlayerId>> {
        let query = sqlx::query_scalar("SELECT player FROM tokens WHERE hash = ?");
        Ok(query.bind(&token[..]).fetch_optional(self.readers().await?).await?)
    }

    pub async fn records(&self, player: PlayerId) -> Stored<Vec<(String, Vec<u8>)>> {
        let query = sqlx::query_as("SELECT key, value FROM records WHERE player = ?");
        Ok(query.bind(player).fetch_all(self.readers().await?).await?)
    }

    /// How many accounts there are, and how many guests.
    pub async fn census(&self) -> Stored<(i64, i64)> {
        let query = sqlx::query_as("SELECT count(folded), count(*) - count(folded) FROM players");
        Ok(query.fetch_one(self.readers().await?).await?)
    }

    pub async fn banned_accounts(&self) -> Stored<Vec<Account>> {
        Ok(sqlx::query_as("SELECT * FROM players WHERE banned").fetch_all(self.readers().await?).await?)
    }

    /// Guests last seen before `remembered`, or before `forgotten` if no browser holds a token for them.
    pub async fn abandoned_guests(&self, remembered: u64, forgotten: u64) -> Stored<Vec<PlayerId>> {
        let query = sqlx::query_scalar(
            "SELECT id FROM players WHERE folded IS NULL
             AND seen < iif(EXISTS (SELECT 1 FROM tokens WHERE player = id), ?, ?)",
        );
        Ok(query.bind(remembered as i64).bind(forgotten as i64).fetch_all(self.readers().await?).await?)
    }

    /// Makes an account, or a guest. `None` means that the name is taken.
    pub async fn create(&self, credentials: Option<Credentials>) -> Stored<Option<PlayerId>> {
        let insert = sqlx::query_scalar(
            "INSERT OR IGNORE INTO players (name, folded, password, created, seen)
             VALUES (?1, ?2, ?3, ?4, ?4) RETURNING id",
        )
        .bind(credentials.as_ref().map(|given| given.name.to_string()))
        .bind(credentials.as_ref().map(|given| given.name.folded()))
        .bind(credentials.map(|given| given.hash))
        .bind(now() as i64);
        let id = self.write(|db| Box::pin(async { Ok(insert.fetch_all(db).await?.pop().unwrap_or(0)) }));
        Ok(Some(id.await?).filter(|id| *id > 0))
    }

    /// Gives a guest a name, unless it is taken.
    pub async fn register(&self, id: PlayerId, Credentials { name, hash }: Credentials) -> Stored<bool> {
        let update =
            sqlx::query("UPDATE OR IGNORE players SET name = ?, folded = ?, password = ? WHERE id = ?");
        self.execute(update.bind(name.to_string()).bind(name.folded()).bind(hash).bind(id)).await
    }

    /// Changes a password, and revokes every token but `keep`.
    pub async fn set_password(&self, id: PlayerId, hash: String, keep: Option<TokenHash>) -> Stored<()> {
        let both = sqlx::query(
            "UPDATE players SET password = ?2 WHERE id = ?1;
             DELETE FROM tokens WHERE player = ?1 AND hash IS NOT ?3",
        );
        self.execute(both.bind(id).bind(hash).bind(keep.map(Vec::from))).await.map(drop)
    }

    /// Notes that a player is here now, and remembers a new token for them.
    pub async fn touch(&self, id: PlayerId, token: Option<TokenHash>) -> Stored<()> {
        let statements = match token {
            None => sqlx::query("UPDATE players SET seen = ?2 WHERE id = ?1").bind(id).bind(now() as i64),
            Some(token) => sqlx::query(
                "UPDATE players SET seen = ?2 WHERE id = ?1;
                 INSERT INTO tokens SELECT ?3, id FROM players WHERE id = ?1;
                 DELETE FROM tokens WHERE rowid IN
                     (SELECT rowid FROM tokens WHERE player = ?1 ORDER BY rowid DESC LIMIT -1 OFFSET ?4)",
            )
            .bind(id)
            .bind(now() as i64)
            .bind(Vec::from(token))
            .bind(TOKENS),
        };
        self.execute(statements).await.map(drop)
    }

    pub async fn revoke(&self, token: TokenHash) -> Stored<()> {
        self.execute(sqlx::query("DELETE FROM tokens WHERE hash = ?").bind(Vec::from(token))).await.map(drop)
    }

    /// Bans an account or lifts its ban, and says whether that changed anything.
    pub async fn ban(&self, id: PlayerId, banned: bool) -> Stored<bool> {
        let update = sqlx::query("UPDATE players SET banned = ?1 WHERE id = ?2 AND banned != ?1");
        self.execute(update.bind(banned).bind(id)).await
    }

    /// Deletes a player and all that was theirs. The caller holds their seat, so no save is on its way.
    pub async fn delete(&self, id: PlayerId) -> Stored<()> {
        self.execute(sqlx::query("DELETE FROM players WHERE id = ?").bind(id)).await.map(drop)
    }
}
