package com.acme.orders;

import jakarta.persistence.Entity;
import jakarta.persistence.Id;

@Entity
public class Customer {
    @Id
    private long id;

    private String name;

    protected Customer() {}

    Customer(long id) {
        this.id = id;
        this.name = "customer " + id;
    }

    public String getName() {
        return name;
    }
}
