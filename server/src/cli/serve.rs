//! `endpaper serve`.

use super::Finished;

#[derive(clap::Args)]
pub struct Args {}

impl Args {
    pub fn run(self) -> Finished {
        Err("this build has no listeners".into())
    }
}
