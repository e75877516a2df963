//! `endpaper admin`.

use std::io::{self, Write};
use std::path::PathBuf;

use super::Finished;
use super::serve::Whereabouts;
use crate::admin::{self, Order};
use crate::store::backup;

#[derive(clap::Args)]
#[command(mut_args = |flag| flag.global(true), after_help = "Examples:
  endpaper admin status
  endpaper admin --data /var/lib/endpaper/main announce Restarting in five minutes
  endpaper admin ban 203.0.113.0/24
  endpaper admin export Ilse > ilse.json")]
pub struct Args {
    #[command(flatten)]
    whereabouts: Whereabouts,
    #[command(subcommand)]
    task: Task,
}

#[derive(clap::Subcommand)]
enum Task {
    #[command(flatten)]
    Order(Order),
    /// Put a backup in place of the database, with the server stopped
    Restore {
        /// The backup
        file: PathBuf,
    },
}

impl Args {
    pub fn run(self) -> Finished {
        let data = self.whereabouts.config()?.data;
        let answer = match self.task {
            Task::Order(order) => admin::send(&data, &order)?,
            Task::Restore { file } => {
                let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
                match runtime.block_on(backup::restore(&file, &data))? {
                    Some(aside) => {
                        format!("Restored. The database that was there is now {}", aside.display())
                    }
                    None => "Restored.".to_owned(),
                }
            }
        };
        Ok(writeln!(io::stdout(), "{answer}")?)
    }
}
