package com.acme.orders;

import java.util.List;
import org.springframework.data.jpa.repository.JpaRepository;
import org.springframework.data.jpa.repository.Query;

interface Purchases extends JpaRepository<Purchase, Long> {
    @Query("select p from Purchase p join fetch p.customer")
    List<Purchase> findAllWithCustomers();
}
