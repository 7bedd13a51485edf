//! Pools, which hand out variables and later pick among them.

use super::TestCase;
use super::objects::Objects;
use super::stream::{Fill, Stream};
use crate::choice::{Domain, NONE, Token, VariableName};
use crate::error::{Error, Result, invalid};

/// Names a pool within its case.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PoolId(pub(crate) i64);

/// Names a variable within its pool. They count up from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct VariableId(pub usize);

#[derive(Default)]
pub(super) struct Pool {
    live: Vec<Variable>,
    issued: usize,
}

struct Variable {
    id: VariableId,
    /// Its name on this tape, and on the tape that the script was made from.
    name: VariableName,
    scripted_name: VariableName,
}

/// The machine's step that is under way.
#[derive(Clone, Copy)]
pub(super) struct Step {
    position: u32,
    scripted_position: u32,
    variables_added: u32,
}

impl Step {
    pub fn new(position: u32, scripted_position: u32) -> Self {
        Step { position, scripted_position, variables_added: 0 }
    }
}

impl Default for Step {
    fn default() -> Self {
        Step::new(NONE, NONE)
    }
}

/// The domain of one pick.
struct Picks {
    live: u32,
}

impl Domain for Picks {
    type Value = u32;

    #[inline]
    fn token(&self, index: u32) -> Token {
        Token::Pick { index, live: self.live, name: None }
    }

    fn nth(&self, rank: u64, _: &mut Vec<u8>) -> u32 {
        (rank % u64::from(self.live)) as u32
    }

    fn adopt(&self, token: Token, _: &[u8], _: &mut Vec<u8>) -> Option<u32> {
        let Token::Pick { index, .. } = token else { return None };
        Some(index.min(self.live - 1))
    }
}

impl Objects {
    #[inline]
    fn pool(&mut self, PoolId(id): PoolId) -> Result<&mut Pool> {
        let pool = usize::try_from(id).ok().and_then(|index| self.pools.get_mut(index));
        pool.ok_or_else(|| invalid!("pool_id ({id}) is not from this test case"))
    }
}

impl Stream {
    fn add_variable(&mut self, pool: PoolId) -> Result<VariableId> {
        let mut own_step = self.step;
        let added = self.add_object(|objects| {
            objects.pool(pool)?;
            let step = own_step.as_mut().unwrap_or(&mut objects.step);
            let name = |position| VariableName { step: position, ordinal: step.variables_added };
            let (name, scripted_name) = (name(step.position), name(step.scripted_position));
            step.variables_added += 1;
            let pool = objects.pool(pool)?;
            let id = VariableId(pool.issued);
            pool.issued += 1;
            pool.live.push(Variable { id, name, scripted_name });
            Ok(id)
        });
        self.step = own_step;
        added
    }

    fn pick_variable(&mut self, pool: PoolId, consume: bool) -> Result<VariableId> {
        self.check_open()?;
        let live = self.with_objects(|objects| objects.pool(pool).map(|pool| pool.live.len() as u32))?;
        if live == 0 {
            return Err(Error::Assume);
        }
        let domain = Picks { live };
        let mut scripted = self.replay.as_mut().and_then(|replay| replay.value(&domain.token(0)));
        // Where steps were deleted, the variable that the script meant has another index.
        if let (Fill::Simplest, Some(Token::Pick { index, name: Some(name), .. })) = (self.plan.fill, &mut scripted) {
            self.with_objects(|objects| {
                let live = &objects.pool(pool).ok()?.live;
                let mut likeliest_first =
                    (0..live.len().min(*index as usize + 1)).rev().chain(*index as usize + 1..live.len());
                likeliest_first.find(|&at| live[at].scripted_name == *name).map(|at| *index = at as u32)
            });
        }
        let index = self.choose_with(domain, |sampler, _| sampler.variable(live), |_, _| scripted)? as usize;
        let (id, picked) = self.with_objects(|objects| {
            let live = &mut objects.pool(pool)?.live;
            // Another thread may have consumed it.
            let variable = live.get(index).map(|variable| (variable.id, variable.name)).ok_or(Error::Assume)?;
            if consume {
                live.swap_remove(index);
            }
            Ok(variable)
        })?;
        if let Some(Token::Pick { name, .. }) = self.tape.tokens.last_mut() {
            *name = Some(picked);
        }
        Ok(id)
    }
}

impl TestCase {
    /// Begins an empty pool.
    pub fn new_pool(&self) -> Result<PoolId> {
        self.with_stream(|stream| {
            stream.add_object(|objects| {
                objects.pools.push(Pool::default());
                Ok(PoolId(objects.pools.len() as i64 - 1))
            })
        })
    }

    /// Adds a fresh variable to the pool.
    pub fn pool_add(&self, pool: PoolId) -> Result<VariableId> {
        self.with_stream(|stream| stream.add_variable(pool))
    }

    /// Picks a live variable, and removes it if `consume` is set.
    ///
    /// An empty pool gives [`Error::Assume`], after which the case may go on.
    pub fn pool_pick(&self, pool: PoolId, consume: bool) -> Result<VariableId> {
        self.with_stream(|stream| stream.pick_variable(pool, consume))
    }
}
