//! Separates the flags that say how a program is run from those that name passes.

use ulpwise_diag::Result;
use ulpwise_ir::{Grid, Profile};

use super::{grid, like};

/// What `--like` and `--grid` ask for. They apply to a program before and after its passes alike.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct RunFlags {
    pub like: Option<Profile>,
    pub grid: Option<Grid>,
}

impl RunFlags {
    /// Reads the last `--like` and the last `--grid` of `flags`, and gives all the other flags too.
    pub fn split(flags: &[String]) -> Result<(Self, Vec<String>)> {
        let (mut asked, mut others) = (Self::default(), Vec::new());
        let mut words = flags.iter();
        while let Some(word) = words.next() {
            let body = word.strip_prefix("--").or(word.strip_prefix('-')).unwrap_or_default();
            let (name, value) = body.split_once('=').unzip();
            let mut value = || value.or_else(|| words.next().map(String::as_str)).unwrap_or("");
            match name.unwrap_or(body) {
                "like" => asked.like = Some(like::parse(value())?),
                "grid" => asked.grid = Some(grid::parse(value())?),
                _ => others.push(word.clone()),
            }
        }
        Ok((asked, others))
    }

    /// What `flags` ask for, or nothing if they have a mistake. Loading the program reports that.
    pub fn or_default(flags: &[String]) -> Self {
        Self::split(flags).unwrap_or_default().0
    }

    pub fn grid_flag(self) -> Option<String> {
        self.grid.map(|[x, y, z]| format!("--grid={x},{y},{z}"))
    }

    /// The flags that ask for the same.
    pub fn to_flags(self) -> Vec<String> {
        self.like.map(|profile| profile.flag()).into_iter().chain(self.grid_flag()).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_last_of_each_counts_in_any_spelling() {
        let words = |text: &str| Vec::from_iter(text.split(' ').map(str::to_owned));
        let flags = words("--like=h100 --cse -like xla --grid=9 --grid 4,2 --likely like");
        let (asked, others) = RunFlags::split(&flags).unwrap();
        assert_eq!(asked.to_flags(), words("--like=xla --grid=4,2,1"));
        assert_eq!(others, words("--cse --likely like"));
        assert!(RunFlags::split(&words("--cse --grid")).is_err());
    }
}
