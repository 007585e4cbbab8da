//! Runs a program on each device of a grid of replicas and partitions, as StableHLO defines it.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;

use rustc_hash::FxHashMap;
use ulpwise_kernel::Fault;

use super::{Company, Member, Place, State, release};
use crate::{Body, Host, RegionCaller, Value};

type Queue = VecDeque<Vec<Value>>;

#[derive(Debug, Default)]
pub struct Devices {
    pub replicas: usize,
    pub partitions: usize,
    /// What the host feeds them. `None` if the program's host is not known.
    pub infeed: Option<RefCell<VecDeque<Value>>>,
    /// What has been sent on each channel, and not yet received.
    pub channels: RefCell<FxHashMap<i64, Queue>>,
}

#[derive(Clone, Debug)]
pub struct Device {
    pub all: Rc<Devices>,
    /// Its position among them, where the partition changes fastest.
    pub number: usize,
}

impl Device {
    pub fn replica(&self) -> usize {
        self.number / self.all.partitions
    }

    pub fn partition(&self) -> usize {
        self.number % self.all.partitions
    }
}

impl Host {
    /// The running device, if there are several.
    pub fn device(&self) -> Option<Device> {
        match &self.threads.place {
            Place::Device(device) => Some(device.clone()),
            _ => None,
        }
    }
}

impl Devices {
    pub const MAX: usize = 4096;

    /// Runs one of `programs` on each device, and gives what each returns.
    pub async fn run(
        self,
        run: &RegionCaller,
        programs: Vec<(Body, Vec<Value>)>,
    ) -> Result<Vec<Vec<Value>>, Fault> {
        let all = Rc::new(self);
        let member = |(number, (body, args))| {
            Member::new(Place::Device(Device { all: all.clone(), number }), body, args)
        };
        let mut members = Vec::from_iter(programs.into_iter().enumerate().map(member));
        while members.iter().any(Member::is_ready) {
            for member in members.iter_mut().filter(|it| it.is_ready()) {
                member.take_turn(run).await?;
            }
            for number in 0..members.len() {
                if let Ok(group) = all.company(&members, number) {
                    release(&mut members, &group);
                }
            }
        }
        for (number, member) in members.iter().enumerate() {
            if let (Some(meeting), Err(wanted)) = (member.meeting(), all.company(&members, number))
            {
                let message = format!("never ends on device {number}: it waits for {wanted}");
                return Err(Fault::Within(meeting.op, Box::new(Fault::Invalid(message))));
            }
        }
        let results = members.into_iter().map(|member| match member.state {
            State::Returned(values) => values,
            _ => unreachable!("no device is ready or waits"),
        });
        Ok(results.collect())
    }

    /// The devices that can go on together with this one, or else what it waits for.
    fn company(&self, members: &[Member], number: usize) -> Result<Vec<usize>, String> {
        let company = |number: usize| members[number].meeting().map(|it| &it.company);
        match company(number) {
            Some(own @ Company::Devices { group, .. }) => {
                match group.iter().find(|&&other| company(other) != Some(own)) {
                    Some(&other) => {
                        Err(format!("device {other}, which {}", members[other].absence()))
                    }
                    None => Ok(group.clone()),
                }
            }
            Some(Company::Sender(channel)) => match self.channels.borrow().get(channel) {
                Some(queue) if !queue.is_empty() => Ok(vec![number]),
                _ => Err(format!("a value on channel {channel}, which no device sends")),
            },
            _ => Ok(Vec::new()),
        }
    }
}
