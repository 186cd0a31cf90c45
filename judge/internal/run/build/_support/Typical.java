import java.io.*;
import java.util.*;
import java.util.stream.*;

/** Makes javac load the classes that it needs for a typical solution. */
class Typical {
    enum Side { LEFT, RIGHT }

    static class Edge implements Comparable<Edge> {
        long cost;

        @Override
        public int compareTo(Edge other) { return Long.compare(cost, other.cost); }
    }

    public static void main(String[] args) throws IOException {
        try (BufferedReader in = new BufferedReader(new InputStreamReader(System.in))) {
            int[] numbers = Arrays.stream(in.readLine().split(" ")).mapToInt(Integer::parseInt).toArray();
            Map<Integer, List<Edge>> edges = new HashMap<>();
            PriorityQueue<int[]> queue = new PriorityQueue<>((a, b) -> a[0] - b[0]);
            for (int n : numbers) edges.computeIfAbsent(n, key -> new ArrayList<>()).add(new Edge() {});
            while (!queue.isEmpty()) queue.add(new int[] {queue.poll()[0] > 0 ? 1 : 2});
            switch (Side.valueOf(new Scanner(System.in).next())) {
                case LEFT: System.out.println("left " + edges.size()); break;
                default: System.out.printf("%d%n", edges.keySet().stream().collect(Collectors.toList()).size());
            }
        }
    }
}
