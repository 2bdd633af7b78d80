//! One spelling for each small type, shared by `Display`, `FromStr`, serde and the schemas.

use std::{fmt, marker::PhantomData, str::FromStr};

/// A word that names no value of the type it was parsed as.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected one of: {}", .expected.join(", "))]
pub struct UnknownName {
    pub(crate) expected: &'static [&'static str],
}

/// Declares an enum whose variants are each spelled as one word.
///
/// The length of `ALL` is part of its type, so a variant that comes after the enum's first release
/// is declared below `@later`, and is only in `EVERY`.
macro_rules! named_enum {
    (
        $(#[$attribute:meta])*
        pub enum $type:ident {
            $($(#[$variant_attribute:meta])* $variant:ident = $name:literal,)+
            $(@later $($(#[$later_attribute:meta])* $later:ident = $later_name:literal,)+)?
        }
    ) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
        #[cfg_attr(feature = "schema", derive(schemars::JsonSchema, ts_rs::TS))]
        $(#[$attribute])*
        pub enum $type {
            $($(#[$variant_attribute])* #[serde(rename = $name)] $variant,)+
            $($($(#[$later_attribute])* #[serde(rename = $later_name)] $later,)+)?
        }

        impl $type {
            /// The values that this type was first released with. [`Self::EVERY`] has any later ones too.
            pub const ALL: [Self; [$($name),+].len()] = [$(Self::$variant),+];
            /// Every value, in the order of declaration.
            pub const EVERY: &[Self] = &[$(Self::$variant,)+ $($(Self::$later,)+)?];

            /// The word for this value in messages and files.
            pub const fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)+
                    $($(Self::$later => $later_name,)+)?
                }
            }
        }

        impl std::fmt::Display for $type {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad(self.name())
            }
        }

        impl std::str::FromStr for $type {
            type Err = $crate::UnknownName;

            fn from_str(text: &str) -> Result<Self, Self::Err> {
                match text {
                    $($name => Ok(Self::$variant),)+
                    $($($later_name => Ok(Self::$later),)+)?
                    _ => Err($crate::UnknownName { expected: &[$($name,)+ $($($later_name,)+)?] }),
                }
            }
        }
    };
}

/// Makes a type travel as the string that its `Display` and `FromStr` agree on.
macro_rules! serde_as_text {
    ($type:ident) => {
        impl serde::Serialize for $type {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl<'de> serde::Deserialize<'de> for $type {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                deserializer.deserialize_str($crate::spelling::Parsed(std::marker::PhantomData))
            }
        }
    };
}

/// States the JSON Schema of a type whose wire shape is not that of its fields.
macro_rules! wire_schema {
    ($type:ident, $schema:tt) => {
        #[cfg(feature = "schema")]
        impl schemars::JsonSchema for $type {
            fn schema_name() -> std::borrow::Cow<'static, str> {
                stringify!($type).into()
            }

            fn json_schema(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
                schemars::json_schema!($schema)
            }
        }
    };
}

pub(crate) use {named_enum, serde_as_text, wire_schema};

/// Parses a string in place, whether or not the deserializer can lend it.
pub(crate) struct Parsed<T>(pub(crate) PhantomData<T>);

impl<T: FromStr<Err: fmt::Display>> serde::de::Visitor<'_> for Parsed<T> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a string")
    }

    fn visit_str<E: serde::de::Error>(self, text: &str) -> Result<T, E> {
        text.parse().map_err(E::custom)
    }
}
