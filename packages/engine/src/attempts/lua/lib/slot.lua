-- A run is in a slot exactly while it has a `token`. Whoever knows the token owns the run.

function Slot.leave(run)
  local f = Records.read(run, 'worker', 'token', 'claimed_at', 'used_ms', 'pool', 'queue', 'must_yield')
  call('SREM', Keys.running(f.queue or f.pool), run.ref)
  call('HDEL', Keys.held(f.worker), run.ref)
  call('ZREM', Keys.timers, 'deadline:' .. run.ref)
  Timers.hint()
  Records.write(run, {
    token = false, worker = false, used_ms = (f.used_ms or 0) + math.max(0, Clock.NOW - f.claimed_at),
  })
  if f.must_yield then
    -- Its task may have moved to another build meanwhile.
    Records.write(run, { must_yield = false, queue = Routing.queue_on(f.pool, Routing.build_of(run.thread)) })
  end
  return f
end

-- Takes a run from its owner, whose writes are refused from here on. The message only makes the owner stop sooner.
function Slot.evict(run)
  local owner = Slot.leave(run)
  Channels.publish(Keys.worker_channel(owner.worker), owner.token)
  return owner.token
end

-- Checks an attempt that wants to leave its slot, after sending `batches` commits. Returns false if it may, or else
-- the outcome: `stored` for a repeat, `fenced` if it is not the owner, or `gap` if a commit was lost.
function Slot.refuse_exit(run, token, batches)
  local f = Records.read(run, 'token', 'left_by', 'commits')
  -- The owner may have left before, if a late copy of its claim has taken the run again.
  if f.token ~= token then return f.left_by == token and 'stored' or 'fenced' end
  return tonumber(f.commits) < batches and 'gap'
end

-- Makes a run that has left its slot wait for another attempt.
function Slot.requeue(run, due, reason)
  History.note_attempt(run, reason)
  Metrics.tally('recoveries', reason, Records.get(run, 'pool'), 1)
  Records.write(run, { status = 'pending', updated_at = Clock.NOW, due_at = due })
  Status.set(run.thread, 'pending', run)
  if reason == 'retry' then Schedule.start_at(run, due) else Schedule.make_runnable(run, true) end
end
