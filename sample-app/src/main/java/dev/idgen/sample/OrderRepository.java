package dev.idgen.sample;

import java.util.List;
import java.util.Optional;
import org.springframework.data.domain.Limit;
import org.springframework.data.jpa.repository.JpaRepository;

interface OrderRepository extends JpaRepository<Order, Long> {

  /** Snowflake IDs sort by creation time, so the primary key serves for keyset pagination. */
  List<Order> findByIdGreaterThanOrderById(long after, Limit limit);

  Optional<Order> findByCode(String code);
}
