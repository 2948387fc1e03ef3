[M2] (lifesh)
#R B36/S23:T12,7
#G 12
#N Pinned
#O The lifesh project
#C A first comment
#C A second
$$$$$......*$.......*$.....***$
4 0 0 0 1
5 0 0 0 2
6 0 0 0 3
$$$$$.*$
4 0 0 5 0
5 0 0 6 0
6 0 0 7 0
7 4 8 0 0
