[M2] (lifesh)
#R Immigration:P12,7
#G 12
#N Pinned
#O The lifesh project
#C A first comment
#C A second
1 0 0 1 0
1 0 2 0 1
1 0 1 2 1
2 0 1 2 3
3 0 0 0 4
4 0 0 0 5
5 0 0 0 6
6 0 0 0 7
1 0 0 0 1
2 9 0 0 0
3 0 0 10 0
4 0 0 11 0
5 0 0 12 0
6 0 0 13 0
7 8 14 0 0
