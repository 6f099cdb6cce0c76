//! Which of the user's items a judge compiles.

use syn::parse::{ParseStream, Parser};
use syn::punctuated::Punctuated;
use syn::{Attribute, Meta, MetaList, Token};

/// The outer attributes of any kind of item.
pub fn attributes(item: &syn::Item) -> Vec<Attribute> {
    let leading = |input: ParseStream| {
        let attributes = input.call(Attribute::parse_outer)?;
        input.parse::<proc_macro2::TokenStream>().map(|_| attributes)
    };
    leading.parse2(quote::ToTokens::to_token_stream(item)).unwrap_or_default()
}

/// What stands between the brackets of `cfg(..)`, `all(..)` and their like.
pub fn arguments(list: &MetaList) -> Vec<Meta> {
    list.parse_args_with(Punctuated::<Meta, Token![,]>::parse_terminated).into_iter().flatten().collect()
}

/// Whether they certainly keep their item out of a build without tests. `features` is as for [`holds`].
pub fn turn_off(attributes: &[Attribute], features: Option<bool>) -> bool {
    attributes.iter().any(|attribute| match &attribute.meta {
        Meta::List(list) if list.path.is_ident("cfg") => {
            arguments(list).first().is_some_and(|condition| holds(condition, features) == Some(false))
        }
        other => other.path().is_ident("test"),
    })
}

/// Whether a condition holds outside the tests, if every feature is as `features` says.
/// `None` if that depends on the machine, or on what is not said.
pub fn holds(condition: &Meta, features: Option<bool>) -> Option<bool> {
    let parts = || condition.require_list().map(arguments).unwrap_or_default();
    let settled_by = |decisive: bool| {
        let all = Vec::from_iter(parts().iter().map(|part| holds(part, features)));
        all.contains(&Some(decisive)).then_some(decisive).or((!all.contains(&None)).then_some(!decisive))
    };
    match condition.path().get_ident()?.to_string().as_str() {
        "test" | "doctest" => Some(false),
        "feature" => features,
        "not" => settled_by(true).map(|holds| !holds),
        "any" => settled_by(true),
        "all" => settled_by(false),
        _ => None,
    }
}

/// The settings that a condition asks about, spelt as `rustc --print cfg` does.
pub fn settings_in(condition: &Meta) -> Vec<String> {
    match condition {
        Meta::List(list) => arguments(list).iter().flat_map(settings_in).collect(),
        setting => vec![quote::ToTokens::to_token_stream(setting).to_string().replace(' ', "")],
    }
}
