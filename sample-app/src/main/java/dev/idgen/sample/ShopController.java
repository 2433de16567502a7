package dev.idgen.sample;

import dev.idgen.IdUnavailableException;
import dev.idgen.InvalidIdException;
import dev.idgen.series.Series;
import dev.idgen.series.SeriesCatalog;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.data.domain.Limit;
import org.springframework.http.HttpStatus;
import org.springframework.http.ProblemDetail;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.ExceptionHandler;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.server.ResponseStatusException;

@RestController
class ShopController {
  private static final int MAX_TEXT = 255;
  private static final int MAX_LIMIT = 1_000;

  record NewOrder(@Nullable String item) {}

  record NewCustomer(@Nullable String name) {}

  record NewInvoice(@Nullable String recipient) {}

  private final OrderRepository orders;
  private final CustomerRepository customers;
  private final InvoiceRepository invoices;
  private final Series orderCodes;

  ShopController(
      OrderRepository orders,
      CustomerRepository customers,
      InvoiceRepository invoices,
      SeriesCatalog series) {
    this.orders = orders;
    this.customers = customers;
    this.invoices = invoices;
    this.orderCodes = series.named("orders");
  }

  @PostMapping("/orders")
  @ResponseStatus(HttpStatus.CREATED)
  Order createOrder(@RequestBody NewOrder order) {
    return orders.save(new Order(checked("item", order.item())));
  }

  @GetMapping("/orders/{id}")
  ResponseEntity<Order> order(@PathVariable long id) {
    return ResponseEntity.of(orders.findById(id));
  }

  /** Takes a code as a customer reads it out. One with a wrong character gets a 400. */
  @GetMapping("/orders/by-code/{code}")
  ResponseEntity<Order> orderByCode(@PathVariable String code) {
    return ResponseEntity.of(orders.findByCode(orderCodes.normalize(code)));
  }

  @GetMapping("/orders")
  List<Order> orders(
      @RequestParam(defaultValue = "0") long after, @RequestParam(defaultValue = "20") int limit) {
    if (limit < 1 || limit > MAX_LIMIT) {
      throw new ResponseStatusException(
          HttpStatus.BAD_REQUEST,
          "The limit is " + limit + ", but must be from 1 to " + MAX_LIMIT + ".");
    }
    return orders.findByIdGreaterThanOrderById(after, Limit.of(limit));
  }

  @PostMapping("/customers")
  @ResponseStatus(HttpStatus.CREATED)
  Customer createCustomer(@RequestBody NewCustomer customer) {
    return customers.save(new Customer(checked("name", customer.name())));
  }

  @GetMapping("/customers/{id}")
  ResponseEntity<Customer> customer(@PathVariable UUID id) {
    return ResponseEntity.of(customers.findById(id));
  }

  @PostMapping("/invoices")
  @ResponseStatus(HttpStatus.CREATED)
  Invoice createInvoice(@RequestBody NewInvoice invoice) {
    return invoices.save(new Invoice(checked("recipient", invoice.recipient())));
  }

  @GetMapping("/invoices/{id}")
  ResponseEntity<Invoice> invoice(@PathVariable InvoiceId id) {
    return ResponseEntity.of(invoices.findById(id));
  }

  @ExceptionHandler
  ProblemDetail invalid(InvalidIdException e) {
    return ProblemDetail.forStatusAndDetail(HttpStatus.BAD_REQUEST, e.getMessage());
  }

  @ExceptionHandler
  ProblemDetail unavailable(IdUnavailableException e) {
    return ProblemDetail.forStatusAndDetail(HttpStatus.SERVICE_UNAVAILABLE, e.getMessage());
  }

  private static String checked(String field, @Nullable String text) {
    if (text == null || text.isBlank() || text.length() > MAX_TEXT || text.contains("\0")) {
      throw new ResponseStatusException(
          HttpStatus.BAD_REQUEST,
          "'" + field + "' must be a non-blank string of 1 to " + MAX_TEXT + " characters.");
    }
    return text;
  }
}
