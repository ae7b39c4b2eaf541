package com.acme.orders;

import jakarta.persistence.CascadeType;
import jakarta.persistence.Entity;
import jakarta.persistence.FetchType;
import jakarta.persistence.Id;
import jakarta.persistence.ManyToOne;

@Entity
public class Purchase {
    @Id
    private long id;

    @ManyToOne(fetch = FetchType.LAZY, cascade = CascadeType.ALL)
    private Customer customer;

    protected Purchase() {}

    Purchase(long id) {
        this.id = id;
        this.customer = new Customer(id);
    }

    public Customer getCustomer() {
        return customer;
    }
}
