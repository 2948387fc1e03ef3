[M2] (lifesh)
#R Immigration-B3-S2-i34q:K12*,7
#N Pinned
#O The lifesh project
#C A first comment
1 0 0 2 0
1 0 0 0 1
1 0 1 1 1
2 0 1 2 3
3 0 0 0 4
4 0 0 0 5
5 0 0 0 6
6 0 0 0 7
2 2 0 0 0
3 0 0 9 0
4 0 0 10 0
5 0 0 11 0
6 0 0 12 0
7 8 13 0 0
