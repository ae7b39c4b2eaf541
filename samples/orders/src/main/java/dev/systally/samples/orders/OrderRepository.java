package dev.systally.samples.orders;

import java.util.List;
import org.springframework.data.jpa.repository.JpaRepository;
import org.springframework.data.jpa.repository.Query;

interface OrderRepository extends JpaRepository<Order, Long> {
    List<Order> findAllByOrderById();

    @Query("select o from Orders o left join fetch o.lines order by o.id")
    List<Order> findAllWithLines();

    long countByCustomer(String customer);

    long countByLinesProduct(String product);

    @Query("select max(o.id) from Orders o")
    long lastId();

    @Query("select sum(l.quantity) from OrderLine l")
    long itemsSold();
}
