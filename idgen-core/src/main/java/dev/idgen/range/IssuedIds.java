package dev.idgen.range;

import dev.idgen.range.RangeStore.Block;
import java.math.BigInteger;
import java.util.HashMap;
import java.util.Map;

/**
 * The highest IDs that a range has received, which tell a new block from one that may repeat an ID.
 *
 * <p>A block lies in a lane: the IDs that leave one remainder when divided by its step. Ticket
 * servers each count in a lane of their own, at their own pace. So a block is new if it starts
 * above the last ID of every lane that shares IDs with its own. With a step of 1 there is one lane.
 */
final class IssuedIds {
  private record Lane(int step, long remainder) {
    boolean sharesIdsWith(Lane other) {
      int divisor = BigInteger.valueOf(step).gcd(BigInteger.valueOf(other.step)).intValue();
      return (remainder - other.remainder) % divisor == 0;
    }
  }

  private final Map<Lane, Long> lastIds = new HashMap<>();

  /** Records a block if it is new, and returns whether it is. */
  boolean add(Block block) {
    Lane lane = new Lane(block.step(), block.first() % block.step());
    for (Map.Entry<Lane, Long> last : lastIds.entrySet()) {
      if (block.first() <= last.getValue() && lane.sharesIdsWith(last.getKey())) {
        return false;
      }
    }
    lastIds.put(lane, block.first() + (block.count() - 1L) * block.step());
    return true;
  }

  /** Returns the lowest ID at which any block would be new. */
  long next() {
    return Math.addExact(lastIds.values().stream().reduce(-1L, Math::max), 1);
  }
}
