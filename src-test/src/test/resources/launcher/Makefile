main: main.o sum.o
