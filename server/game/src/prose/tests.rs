//! Checks on the content files, and on the composer.
