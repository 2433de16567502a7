package dev.idgen.sample;

import java.util.List;
import org.springframework.data.domain.Limit;
import org.springframework.data.jpa.repository.JpaRepository;

interface OrderRepository extends JpaRepository<Order, Long> {

  /** Keys sort by time, so a page is a scan of the primary key. */
  List<Order> findByIdGreaterThanOrderById(long after, Limit limit);
}
