//! Where a client is, as far as limits care, and how many connections are open from there.

use std::collections::HashMap;
use std::net::{IpAddr, Ipv6Addr};
use std::sync::Arc;

use parking_lot::Mutex;
use sha2::{Digest, Sha256};
use wuzi_protocol::{ErrorCode, Refusal};

use super::Enforcement;

/// An IPv4 address, or an IPv6 /64: one subscriber has all the addresses in that.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Address(IpAddr);

impl Address {
    /// What may be stored of it. Tens of thousands of addresses have each tag, so it names nobody.
    pub(crate) fn tag(self) -> u32 {
        let hash = Sha256::digest(self.0.to_string());
        u16::from_be_bytes([hash[0], hash[1]]).into()
    }
}

impl From<IpAddr> for Address {
    fn from(ip: IpAddr) -> Self {
        Self(match ip.to_canonical() {
            IpAddr::V6(ip) => Ipv6Addr::from_bits(ip.to_bits() & (u128::MAX << 64)).into(),
            ip => ip,
        })
    }
}

type Counts = Arc<Mutex<HashMap<Address, usize>>>;

pub(crate) struct Census {
    most: Option<usize>,
    counts: Counts,
}

impl Census {
    pub(crate) fn new(enforcement: Enforcement, most: usize) -> Self {
        Self {
            most: enforcement.is_on().then_some(most),
            counts: Counts::default(),
        }
    }

    pub(crate) fn admit(&self, address: Address) -> Result<Place, Refusal> {
        let mut counts = self.counts.lock();
        let count = counts.entry(address).or_default();
        if self.most.is_some_and(|most| *count >= most) {
            return Err(Refusal::new(
                ErrorCode::RateLimited,
                "too many connections from your address",
            ));
        }
        *count += 1;
        Ok(Place {
            address,
            counts: self.counts.clone(),
        })
    }
}

/// Counts in a [`Census`] until it is dropped.
pub(crate) struct Place {
    address: Address,
    counts: Counts,
}

impl Drop for Place {
    fn drop(&mut self) {
        let mut counts = self.counts.lock();
        match counts.get_mut(&self.address) {
            Some(count) if *count > 1 => *count -= 1,
            _ => drop(counts.remove(&self.address)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn address(text: &str) -> Address {
        text.parse::<IpAddr>().unwrap().into()
    }

    #[test]
    fn one_subscriber_is_one_address() {
        assert_eq!(address("2001:db8::1"), address("2001:db8::ffff:2"));
        assert_ne!(address("2001:db8::1"), address("2001:db8:0:1::1"));
        assert_eq!(address("::ffff:192.0.2.1"), address("192.0.2.1"));
        assert_ne!(address("::ffff:192.0.2.1"), address("::ffff:192.0.2.2"));
    }

    #[test]
    fn a_place_is_free_again_once_its_holder_is_gone() {
        let census = Census::new(Enforcement::On, 1);
        let place = census.admit(address("192.0.2.1")).unwrap();
        assert!(census.admit(address("192.0.2.1")).is_err());
        assert!(census.admit(address("192.0.2.2")).is_ok());
        drop(place);
        assert!(census.admit(address("192.0.2.1")).is_ok());
        assert!(census.counts.lock().is_empty());
    }
}
