//! Styled text: what the game says, before any client's width, colours or charset are applied.

mod block;
mod picture;
mod span;

pub use block::{Align, Block, Paragraph, Table};
pub use picture::{Cell, Picture};
pub use span::{Line, Rgb, Role, Span};
