<?xml version="1.0" encoding="UTF-8"?>
<!-- One page and no class, so that javax and jakarta servers alike can deploy it. -->
<web-app xmlns="http://xmlns.jcp.org/xml/ns/javaee" version="3.1">
  <servlet>
    <servlet-name>orders</servlet-name>
    <jsp-file>/WEB-INF/orders.jsp</jsp-file>
  </servlet>
  <servlet-mapping>
    <servlet-name>orders</servlet-name>
    <url-pattern>/orders/*</url-pattern>
  </servlet-mapping>
</web-app>
