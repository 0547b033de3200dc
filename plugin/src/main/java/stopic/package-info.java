/**
 * The {@code stopic.*} procedures. Python learns a model and stores it in the graph; these serve
 * it.
 */
package stopic;
