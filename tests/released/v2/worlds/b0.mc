[M2] (lifesh)
#R B03/S23:T0,9
#G 1
#N Pinned
#O The lifesh project
#C A first comment
$$$...*****$...*****$..*.*..*$..**..*$..**.**$
$$$*$*$*$
4 0 0 1 2
5 0 0 3 0
6 0 0 4 0
7 0 5 0 0
