import java.io.*;
import java.util.*;

/** Prints the size of the largest part of a map, the cost of joining each part, and the longest cheapest trip from town 1. */
public class Routes {
    static int[] leader, size;

    static int find(int town) {
        return leader[town] == town ? town : (leader[town] = find(leader[town]));
    }

    static long joinParts(int n, int[][] roads) {
        leader = new int[n + 1];
        size = new int[n + 1];
        for (int i = 1; i <= n; i++) {
            leader[i] = i;
            size[i] = 1;
        }
        Arrays.sort(roads, (a, b) -> Integer.compare(a[2], b[2]));
        long cost = 0;
        for (int[] road : roads) {
            int a = find(road[0]), b = find(road[1]);
            if (a == b) continue;
            leader[b] = a;
            size[a] += size[b];
            cost += road[2];
        }
        return cost;
    }

    /** A trip may take one road at half its price. */
    static long[][] cheapest(int n, int[][] roads) {
        List<List<int[]>> next = new ArrayList<>();
        for (int i = 0; i <= n; i++) next.add(new ArrayList<>());
        for (int[] road : roads) {
            next.get(road[0]).add(new int[] {road[1], road[2]});
            next.get(road[1]).add(new int[] {road[0], road[2]});
        }
        long[][] best = new long[2][n + 1];
        for (long[] row : best) Arrays.fill(row, Long.MAX_VALUE);
        PriorityQueue<long[]> queue = new PriorityQueue<>((a, b) -> Long.compare(a[0], b[0]));
        best[0][1] = 0;
        queue.add(new long[] {0, 1, 0});
        while (!queue.isEmpty()) {
            long[] top = queue.poll();
            int town = (int) top[1], used = (int) top[2];
            if (top[0] > best[used][town]) continue;
            for (int[] road : next.get(town)) {
                for (int use = used; use < 2; use++) {
                    long cost = top[0] + (use > used ? road[1] / 2 : road[1]);
                    if (cost < best[use][road[0]]) {
                        best[use][road[0]] = cost;
                        queue.add(new long[] {cost, road[0], use});
                    }
                }
            }
        }
        return best;
    }

    public static void main(String[] args) throws IOException {
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
        StringTokenizer words = new StringTokenizer(in.readLine());
        int n = Integer.parseInt(words.nextToken()), m = Integer.parseInt(words.nextToken());
        int[][] roads = new int[m][3];
        for (int i = 0; i < m; i++) {
            words = new StringTokenizer(in.readLine());
            for (int j = 0; j < 3; j++) roads[i][j] = Integer.parseInt(words.nextToken());
        }
        long cost = joinParts(n, roads), longest = 0;
        long[][] best = cheapest(n, roads);
        int largest = 0, unreached = 0;
        for (int town = 1; town <= n; town++) {
            largest = Math.max(largest, size[find(town)]);
            long trip = Math.min(best[0][town], best[1][town]);
            if (trip == Long.MAX_VALUE) unreached++;
            else if (trip > longest) longest = trip;
        }
        System.out.println(largest + " " + cost + " " + (unreached > 0 && largest * 2 <= n ? -1 : longest));
    }
}
