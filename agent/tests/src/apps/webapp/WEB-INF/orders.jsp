<%@ page session="false" contentType="text/plain" import="java.io.*" %><%
    OutputStream file = new FileOutputStream(new File(System.getProperty("work.folder"), "orders.txt"), true);
    try {
        for (int i = 0; i < 7; i++) {
            file.write("ten bytes\n".getBytes("US-ASCII"));
        }
    } finally {
        file.close();
    }
    application.log("took an order");
%>order <%= request.getPathInfo().substring(1) %>
