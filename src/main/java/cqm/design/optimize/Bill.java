package cqm.design.optimize;

/**
 * What a design costs under its workload.
 *
 * @param reading microseconds of waiting, for each second of the workload
 * @param bytes on all replicas
 */
public record Bill(double reading, double writing, double bytes, int tables) {
    public double total() {
        return reading + writing;
    }

    Bill plus(Bill other) {
        return new Bill(reading + other.reading, writing + other.writing, bytes + other.bytes, tables + other.tables);
    }

    Bill minus(Bill other) {
        return new Bill(reading - other.reading, writing - other.writing, bytes - other.bytes, tables - other.tables);
    }
}
