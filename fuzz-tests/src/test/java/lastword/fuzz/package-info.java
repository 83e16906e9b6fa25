/** Fuzz targets. One whose parser is package-private lies in that parser's package. */
package lastword.fuzz;
